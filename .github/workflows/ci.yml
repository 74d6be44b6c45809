name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  lab:
    name: lab, shard ${{ matrix.shard }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: ~/.local/share/labrun/runtimes
          key: runtimes-${{ runner.arch }}-${{ hashFiles('lab.json') }}
      - run: scripts/run runtimes install
      - run: scripts/run check --shard ${{ matrix.shard }}/${{ strategy.job-total }} --junit report.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report-${{ matrix.shard }}
          path: report.xml

  everything:
    name: tests, lint, sanitizers and packages
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      # Ubuntu 24.04 denies user namespaces to programs with no AppArmor profile, and Chromium's sandbox needs one.
      - run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
