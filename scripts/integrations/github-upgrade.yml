name: Upgrade
on:
  pull_request:
    paths: ["**requirements*.txt", "**pyproject.toml", "**.lock"]
permissions:
  contents: read
jobs:
  install:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/gitapi@GITAPI_VERSION
        with:
          command: install
  impact:
    needs: install
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/gitapi@GITAPI_VERSION
        with:
          command: impact
