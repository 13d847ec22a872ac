# Attaches the self-contained binaries and their wheels to the release of a version's tag.
name: Release
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      # One platform's failure must not hide the other's result.
      fail-fast: false
      matrix:
        machine: [x86_64, aarch64]
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        shell: bash
        run: |
          source scripts/setup.sh
          source scripts/integrations/release_files.sh
          test "$(release_tag)" = "$GITHUB_REF_NAME"
      - run: apt-get update -q && apt-get install -qy bzip2 ca-certificates curl
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Build
        env:
          MACHINE: ${{ matrix.machine }}
        run: scripts/release.sh "$MACHINE" -DGITAPI_HOME="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.machine }}
          path: build-release/dist
  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { machine: x86_64, runner: ubuntu-24.04 }
          - { machine: aarch64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    container: debian:12
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: ${{ matrix.machine }}
          path: dist
      - name: Try the binary in a bare root, and the wheel in a new environment
        run: scripts/release_test.sh "dist/gitapi-linux-$(uname -m)"
  publish:
    needs: try
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" dist/*
          else
            gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
          fi
