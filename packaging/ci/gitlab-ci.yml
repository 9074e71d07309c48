# JACKDAW_DEB_URL is where your team keeps Jackdaw's Debian package.
jackdaw:
  image: debian:12
  before_script:
    - apt-get update
    - apt-get install -y --no-install-recommends ca-certificates curl
    - curl -fsSL -o /tmp/jackdaw.deb "$JACKDAW_DEB_URL"
    - apt-get install -y --no-install-recommends /tmp/jackdaw.deb
  script:
    - jackdaw check jackdaw-tests --fail-under branch=90 --fail-on-findings
  artifacts:
    when: always
    expose_as: Jackdaw report
    paths:
      - jackdaw-tests/report.html
    reports:
      junit: jackdaw-tests/junit.xml
      codequality: jackdaw-tests/code-quality.json
      coverage_report:
        coverage_format: cobertura
        path: jackdaw-tests/cobertura.xml
