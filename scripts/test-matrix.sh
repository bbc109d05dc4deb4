#!/usr/bin/env bash
# Runs "make test" under each program of MATRIX: a path, a name on PATH, or a conda-forge NAME=VERSION.
set -euo pipefail
cd "$(dirname "$0")/.."

for program in ${MATRIX:-opentofu=1.11.5 terraform=1.11.2 terraform=1.15.5}; do
  if [[ $program == *=* ]]; then
    name=${program%=*}
    program=$(scripts/conda.sh "$program")/bin/${name#open}
  fi
  UNNEST_TERRAFORM=$program make test
done
