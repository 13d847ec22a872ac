#!/usr/bin/env bash
# Usage: scripts/release_cross_test.sh [CTEST_OPTION...]
# After `scripts/release.sh aarch64` on x86-64: builds the tests in that same folder, and runs them under qemu.
set -euo pipefail
scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
GITAPI_BUILD_DIR=${GITAPI_BUILD_DIR:-${scripts%/*}/build-release}/aarch64
# shellcheck source=scripts/setup.sh
source "$scripts/setup.sh"

if [[ ! -x $build/gitapi ]]; then
  echo "Run scripts/release.sh aarch64 first." >&2
  exit 2
fi
install_packages test
configure -DGITAPI_TESTS=ON
compile --target all
# Two tests take the program for a native one with shared libraries. The others cap memory or descriptors below
# what qemu itself needs.
unfit='^(StartUp\.DoesNotLoadLibcurl|Install\.GivesTheProgram|Limits\.|Resources\.)'
ctest --test-dir "$build" --parallel "$(jobs_at_once)" --output-on-failure --no-tests=error --timeout 1200 \
  --exclude-regex "$unfit" "$@"
