name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    name: Tests on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11" # the one that requirements.lock was resolved for
      - uses: actions/setup-java@v5 # for Spark
        with:
          distribution: temurin
          java-version: "21"
      - run: python -m pip install -c requirements.lock ".[test,distil]"
      - run: python .ci/installed.py
      - run: python -m pytest -q -rfEs
