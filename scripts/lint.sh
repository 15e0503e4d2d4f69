#!/usr/bin/env bash
# Checks the format and the lint of every source file. It needs a build with the `ci` preset.
set -euo pipefail
cd "$(dirname "$0")/.."

tracked() { git ls-files -z --cached --others --exclude-standard "$@"; }

tracked '*.cpp' '*.h' | xargs -0 clang-format-19 --dry-run --Werror
tracked '*.sh' .ci/run | xargs -0 shellcheck
tracked '*.py' | xargs -0 black --quiet --check --diff --line-length 120
tracked '*.py' | xargs -0 flake8 --max-line-length 120 --extend-ignore E203
tracked '*.py' | xargs -0 mypy --strict --ignore-missing-imports
tracked '*.cpp' | xargs -0 -n 1 -P "$(nproc)" clang-tidy-19 -p build --quiet 2> >(grep -v ' generated\.$' >&2)
