# The variable JACKDAW_DEB_URL is where your team keeps Jackdaw's Debian package.
name: Jackdaw
on: [push, pull_request]
permissions:
  actions: read
  contents: read
  security-events: write
jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install Jackdaw
        env:
          JACKDAW_DEB_URL: ${{ vars.JACKDAW_DEB_URL }}
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates curl git
          curl -fsSL -o /tmp/jackdaw.deb "$JACKDAW_DEB_URL"
          apt-get install -y --no-install-recommends /tmp/jackdaw.deb
      - uses: actions/checkout@v4
      - run: jackdaw check jackdaw-tests --fail-under branch=90 --fail-on-findings
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: jackdaw-report
          path: |
            jackdaw-tests/report.html
            jackdaw-tests/junit.xml
            jackdaw-tests/lcov.info
      - if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: jackdaw-tests/report.sarif
          category: jackdaw
