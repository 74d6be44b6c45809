name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  packages:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    # The packages need the glibc of the system that builds them, so that is the oldest which labrun builds on.
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/dist dist
      - name: Check that the tag names this version
        run: test "$(build/labrun --version)" = "labrun ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist

  # It is a draft, for a maintainer to add the notes to and publish.
  release:
    needs: packages
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - name: Try the tarball on a system that did not build it
        run: |
          cd "$RUNNER_TEMP"
          tar -xzf "$GITHUB_WORKSPACE"/labrun-*.tar.gz --strip-components=1
          bin/labrun init lab
          bin/labrun check --lab lab
      - run: sha256sum labrun* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" labrun* SHA256SUMS --draft --verify-tag
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
