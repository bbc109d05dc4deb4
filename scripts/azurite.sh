#!/usr/bin/env bash
# Installs Azurite, Microsoft's emulator of Azure Storage, where the tests of the lease look for it.
set -euo pipefail
prefix=$(cd "$(dirname "$0")/.." && pwd)/.build/azurite
pinned=3.35.0

command -v npm >/dev/null || { echo "Node is missing, so the tests of the lease will skip." >&2; exit; }
grep -qs "\"version\": \"$pinned\"" "$prefix/node_modules/azurite/package.json" ||
  npm install --prefix "$prefix" --ignore-scripts --no-audit --no-fund --loglevel error "azurite@$pinned" >&2
