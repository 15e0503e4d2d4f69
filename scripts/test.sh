#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests. The argument is a CMake preset.
set -euo pipefail
cd "$(dirname "$0")/.."

preset=${1:-test} folder=build packages=(build test)
if [[ $preset == [at]san ]]; then
  folder=build-$preset
  packages+=(clang)
fi

scripts/setup.sh "${packages[@]}"
cmake --preset "$preset" --log-level=WARNING
cmake --build "$folder"
ctest --test-dir "$folder" --parallel "$(nproc)" --output-on-failure
