# Checks and tests the game's sources. Set the CI/CD variable GFC_URL to where your team keeps gfc's archive.
.gfc:
  image: buildpack-deps:bookworm-curl
  before_script:
    - tools=$(mktemp --directory)
    - curl --fail --silent --show-error --location --output "$tools/gfc.tar.gz" "${GFC_URL:?set this CI/CD variable}"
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
