#!/usr/bin/env bash
# Installs the Debian packages that are missing from the groups named.
set -euo pipefail

declare -A groups=(
  [build]="cmake g++ ninja-build pkg-config protobuf-compiler libboost-dev libcli11-dev libfmt-dev libhwy-dev
    libpng-dev libprotobuf-dev librandom123-dev libspdlog-dev libtomlplusplus-dev libxxhash-dev libzstd-dev
    nlohmann-json3-dev"
  [test]="libgmock-dev libgtest-dev python3 python3-protobuf"
  [bench]="libbenchmark-dev libvolk2-dev python3"
  [mpi]="libopenmpi-dev openmpi-bin"
  [clang]="clang-19 libclang-rt-19-dev llvm-19"
  [package]="dpkg-dev file"
  [lint]="black clang-format-19 clang-tidy-19 flake8 git mypy shellcheck"
)

wanted=()
for group in "$@"; do
  read -rd '' -a packages <<<"${groups[$group]:?is not a group: choose from ${!groups[*]}}" || true
  wanted+=("${packages[@]}")
done

if ! command -v apt-get >/dev/null; then
  echo "This system has no apt. Going on, in case it has its own versions of: ${wanted[*]}" >&2
  exit 0
fi

missing=()
for package in "${wanted[@]}"; do
  [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | sort -u) == installed ]] || missing+=("$package")
done
((${#missing[@]})) || exit 0

echo "Installing: ${missing[*]}" >&2
as_root=()
if ((EUID != 0)); then
  command -v sudo >/dev/null || { echo "That needs root, and there is no sudo: run $0 $* as root." >&2; exit 1; }
  as_root=(sudo)
fi
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
