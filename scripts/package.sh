#!/usr/bin/env bash
# Installs what is missing, builds everything and leaves a Debian package in build/.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build package
cmake --preset release --log-level=WARNING
cmake --build build --target package
