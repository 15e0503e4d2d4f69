#!/usr/bin/env bash
# Remakes the plots and pictures in docs/figures with the programs in build/.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PWD/build/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

noisewire run --code hamming:7 --code conv --code polar:n=1024,k=496,list=8,crc=16 --code ldpc:n=8192 --code turbo \
  --channel awgn --sweep ebn0=0:0.25:6 --bits 5e7 --errors 100 --json >"$work/codes.json"
noisewire report "$work/codes.json" --svg "$work/codes.svg"
cp "$work/codes.svg" docs/figures/

noisewire run examples/burst-aware.toml --json >"$work/aware.json"
noisewire run examples/burst-aware.toml --assume bsc:0.18 --json >"$work/blind.json"
noisewire report "$work/aware.json" "$work/blind.json" --svg "$work/bursts.svg"
cp "$work/bursts-fer.svg" docs/figures/bursts.svg

for code in none repetition turbo; do
  noisewire send examples/sample.png --code "$code" --channel bsc:0.1 --output "docs/figures/$code.png" >/dev/null ||
    (($? == 3))
done
