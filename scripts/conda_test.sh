#!/usr/bin/env bash
# Usage: scripts/conda_test.sh [CMAKE_OPTION...]
# Builds with conda-forge's newest compiler and libraries, and runs every test. It needs micromamba.
# The build folder is build-conda unless GITAPI_BUILD_DIR names another; delete it to move on to newer packages.
set -euo pipefail
scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
: "${GITAPI_BUILD_DIR:=${scripts%/*}/build-conda}"
# shellcheck source=scripts/setup.sh
source "$scripts/setup.sh"

if ! command -v micromamba >/dev/null; then
  echo "micromamba is not on PATH: see docs/install.md." >&2
  exit 2
fi
# The programs that the tests run, such as git and Chromium, are the system's.
install_packages test

prefix=$build/packages
[[ -x $prefix/bin/cmake ]] || micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
  gxx cmake ninja pkg-config libgit2 libprotobuf fmt mimalloc cli11 tomlplusplus nlohmann_json libcurl libiconv zlib \
  libdeflate libutf8proc openssl gtest gmock cpp-httplib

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
