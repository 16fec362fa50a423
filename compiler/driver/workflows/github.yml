# Checks and tests the game's sources.
name: gfc
on: [push, pull_request]
permissions:
  contents: read
env:
  # Where your team keeps gfc's archive. Write it here: a pull request from a fork gets no repository variables.
  GFC_URL: ""
jobs:
  gfc:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Install gfc
        id: install
        run: |
          cd "$RUNNER_TEMP" && mkdir gfc
          curl --fail --silent --show-error --location --output gfc.tar.gz "${GFC_URL:?set it at the top of the workflow}"
          tar --extract --file gfc.tar.gz --directory gfc --strip-components 1
          echo "$RUNNER_TEMP/gfc/bin" >> "$GITHUB_PATH"
      - run: gfc check --format github
      - run: gfc fmt --check
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
      - run: gfc test --format github
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
