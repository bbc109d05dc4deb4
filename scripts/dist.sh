#!/usr/bin/env bash
# Builds a release into dist/, and publishes nothing. PLATFORMS narrows it, as in "linux_amd64,darwin_arm64".
# GPG_FINGERPRINT names a key with which to sign the checksums.
set -euo pipefail
cd "$(dirname "$0")/.."
VERSION=$(scripts/version.sh)
export VERSION
goreleaser=$(command -v goreleaser) || goreleaser=$(scripts/conda.sh goreleaser=2.11.2)/bin/goreleaser

flags=(--snapshot --clean --parallelism 2)
[ -n "${GPG_FINGERPRINT:-}" ] || flags+=(--skip sign)
# goreleaser has no flag that chooses the platforms of a release.
sed "${PLATFORMS:+s/targets: .*/targets: [${PLATFORMS// /,}]/}" .goreleaser.yml | "$goreleaser" release --config - "${flags[@]}"
cp terraform-registry-manifest.json "dist/terraform-provider-unnest_${VERSION}_manifest.json"
