name: API
on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  push:
    tags: ["v?[0-9]+.[0-9]+*"]
permissions:
  contents: read
# An older push must not finish last and write over the newer one's comment.
concurrency:
  group: api-${{ github.ref }}
  cancel-in-progress: true
jobs:
  api:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/gitapi@GITAPI_VERSION
