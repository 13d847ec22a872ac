#!/usr/bin/env bash
# Usage: scripts/fuzz.sh TARGET [SECONDS]
# Runs libFuzzer on one parser, by default for ten minutes. The targets are the folders of tests/fuzz/seeds.
set -euo pipefail
: "${GITAPI_BUILD_DIR:=$(dirname "${BASH_SOURCE[0]}")/../build-fuzz}"
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

seeds=$root/tests/fuzz/seeds
if (($# == 0)) || [[ ! -d $seeds/$1 ]]; then
  echo "usage: fuzz.sh TARGET [SECONDS], where TARGET is one of: $(cd "$seeds" && echo *)" >&2
  exit 2
fi

install_packages fuzz
configure -DCMAKE_CXX_COMPILER=clang++ -DGITAPI_FUZZ=ON -DGITAPI_SANITIZE=address,undefined \
  -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG="-O1 -g1"
compile --target gitapi_fuzz

mkdir -p "$build/corpus/$1"
GITAPI_FUZZ_TARGET=$1 exec "$build/gitapi_fuzz" -max_total_time="${2:-600}" -timeout=60 -print_final_stats=1 \
  -artifact_prefix="$build/$1-" "$build/corpus/$1" "$seeds/$1"
