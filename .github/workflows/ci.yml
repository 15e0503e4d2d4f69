name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:bookworm
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - run: scripts/package.sh

  clang:
    runs-on: ubuntu-latest
    container: debian:bookworm
    strategy:
      matrix:
        preset: [test, asan, tsan]
    env:
      CXX: clang++-19
    steps:
      - uses: actions/checkout@v4
      - run: scripts/setup.sh clang
      - run: scripts/test.sh ${{ matrix.preset }}
