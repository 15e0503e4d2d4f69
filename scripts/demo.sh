#!/usr/bin/env bash
# Installs what is missing, builds the programs and shows what they do.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build
cmake --preset release --log-level=WARNING
cmake --build build --target noisewire
PATH=$PWD/build/bin:$PATH

show() {
  printf '\n$ %s\n\n' "$*"
  "$@"
}

# Exit status 3 says that the file arrived damaged, as it should here.
show noisewire send examples/sample.txt --code none --channel bsc:0.02 --output received/without-a-code.txt || (($? == 3))
show sed -n '1,4l 0' received/without-a-code.txt

show noisewire send examples/sample.txt --code turbo:k=1024 --channel bsc:0.02 --output received/with-a-code.txt
show sed -n '1,4p' received/with-a-code.txt

show noisewire run examples/mackay.toml
printf '\nThe programs are in %s/build/bin. Next: docs/tutorial.md\n' "$PWD"
