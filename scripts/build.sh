#!/usr/bin/env bash
# Runs "go build" or "go install" with the flags of a release. .goreleaser.yml has the same.
set -euo pipefail
cd "$(dirname "$0")/.."
version=$(scripts/version.sh)
CGO_ENABLED=0 go "$1" -trimpath -ldflags "-s -w -X $(go list -m)/internal/version.Version=$version" "${@:2}"
