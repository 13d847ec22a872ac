#!/usr/bin/env bash
# Usage: scripts/conda_test.sh [--newest] [CMAKE_OPTION...]
# Builds with conda-forge's compiler and libraries, and runs every test. It needs micromamba.
# It takes the versions in scripts/conda/pinned.txt, so that only a change of ours can fail it. --newest takes the newest.
# The build folder is build-conda or build-conda-newest, unless GITAPI_BUILD_DIR names another.
set -euo pipefail
scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
newest=
[[ ${1:-} != --newest ]] || { newest=-newest && shift; }
: "${GITAPI_BUILD_DIR:=${scripts%/*}/build-conda$newest}"
# shellcheck source=scripts/setup.sh
source "$scripts/setup.sh"

if ! command -v micromamba >/dev/null; then
  echo "micromamba is not on PATH: see docs/install.md." >&2
  exit 2
fi
# The programs that the tests run, such as git and Chromium, are the system's.
install_packages test

prefix=$build/packages
mapfile -t wanted < <(grep -v '^#' "$scripts/conda/pinned.txt")
[[ -z $newest ]] || wanted=("${wanted[@]%%=*}")
if [[ -n $newest ]] || ! cmp -s "$scripts/conda/pinned.txt" "$prefix/pinned.txt"; then
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${wanted[@]}"
  [[ -n $newest ]] || cp "$scripts/conda/pinned.txt" "$prefix"
fi

# Unoptimised, it builds several times faster and meets the same headers.
(
  PATH=$prefix/bin:$PATH
  configure -DCMAKE_CXX_COMPILER="$prefix/bin/g++" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_IGNORE_PREFIX_PATH='/usr;/' \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DGITAPI_TESTS=ON "$@"
  compile --target all
)

mapfile -t git_variables < <(git rev-parse --local-env-vars)
unset "${git_variables[@]}"
"$prefix/bin/ctest" --test-dir "$build" --parallel "$(jobs_at_once)" --output-on-failure --no-tests=error --timeout 600
