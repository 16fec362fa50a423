# Checks and tests the game's sources. Set the repository variable GFC_URL to where your team keeps gfc's archive.
name: gfc
on: [push, pull_request]
permissions:
  contents: read
jobs:
  gfc:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Install gfc
        id: install
        env:
          GFC_URL: ${{ vars.GFC_URL }}
        run: |
          cd "$RUNNER_TEMP" && mkdir gfc
          curl --fail --silent --show-error --location --output gfc.tar.gz "${GFC_URL:?set this repository variable}"
          tar --extract --file gfc.tar.gz --directory gfc --strip-components 1
          echo "$RUNNER_TEMP/gfc/bin" >> "$GITHUB_PATH"
      - run: gfc check --format github
      - run: gfc fmt --check
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
      - run: gfc test --format github
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
