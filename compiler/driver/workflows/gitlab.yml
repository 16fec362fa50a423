# Checks and tests the game's sources.
.gfc:
  image: buildpack-deps:bookworm-scm
  variables:
    # Where your team keeps gfc's archive. Write it here: a merge request from a fork gets no project variables.
    GFC_URL: ""
  before_script:
    - tools=$(mktemp --directory)
    - curl --fail --silent --show-error --location --output "$tools/gfc.tar.gz" "${GFC_URL:?set it at the top of the file}"
    - tar --extract --file "$tools/gfc.tar.gz" --directory "$tools" --strip-components 1
    - export PATH="$tools/bin:$PATH"

gfc-check:
  extends: .gfc
  script:
    - gfc check --format gitlab > gfc-quality.json || true
    - gfc check
    - gfc fmt --check
  artifacts:
    when: always
    reports:
      codequality: gfc-quality.json

gfc-test:
  extends: .gfc
  script:
    - gfc test --format junit > gfc-tests.xml
  artifacts:
    when: always
    reports:
      junit: gfc-tests.xml
