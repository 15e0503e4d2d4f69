#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests. The argument is a CMake preset.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build test
cmake --preset "${1:-test}" --log-level=WARNING
cmake --build build
ctest --test-dir build --parallel "$(nproc)" --output-on-failure
