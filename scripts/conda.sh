#!/usr/bin/env bash
# Installs NAME=VERSION from conda-forge under .build/, once, and prints its prefix.
set -euo pipefail
prefix=$(cd "$(dirname "$0")/.." && pwd)/.build/conda/${1/=/-}

if [ ! -d "$prefix/conda-meta" ]; then
  command -v micromamba >/dev/null || { echo "This needs ${1%=*} ${1#*=}, or micromamba to install it: https://mamba.readthedocs.io" >&2; exit 1; }
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$1" >&2 || { rm -rf "$prefix"; exit 1; }
fi
echo "$prefix"
