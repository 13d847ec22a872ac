  # This job runs the pull request's code, so it is kept apart from the one that may write.
  goldens:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: 3.x
      - run: pip install -e .
      - uses: OWNER/gitapi@GITAPI_VERSION
        with:
          command: record
