#!/usr/bin/env bash
# Usage: scripts/release.sh [x86_64 | aarch64] [CMAKE_OPTION...]
# On Debian 12 with micromamba, makes one Linux binary that loads no library but glibc, a wheel that holds it, and the
# files that a release needs beside them. They go to build-release/dist, or below the folder that GITAPI_BUILD_DIR names.
# -DGITAPI_HOME=URL tells the binary where gitapi is hosted.
set -euo pipefail
scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
machine=$(uname -m)
[[ ${1:--} == -* ]] || { machine=$1 && shift; }
top=${GITAPI_BUILD_DIR:-${scripts%/*}/build-release}
GITAPI_BUILD_DIR=$top/$machine
# shellcheck source=scripts/setup.sh
source "$scripts/setup.sh"
# shellcheck source=scripts/integrations/release_files.sh
source "$scripts/integrations/release_files.sh"
asset=$(asset_for "$machine")

install_packages release
"$scripts/release_libraries.sh" "$build/libraries" "$machine" >&2
configure --toolchain "$build/libraries/toolchain.cmake" -DGITAPI_TESTS=OFF -DGITAPI_SELF_CONTAINED=ON "$@"
compile --target gitapi manual

mkdir -p "$top/dist"
cd "$top/dist"
rm -f "$asset"* ./*_"$machine".whl
tools=$build/libraries/compiler/bin/$machine-conda-linux-gnu
"$tools-strip" -o "$asset" "$build/gitapi"
# conda's compiler makes every program look for libraries in the compiler's own folder.
echo "file(RPATH_REMOVE FILE \"$PWD/$asset\")" >"$build/rpath.cmake"
cmake -P "$build/rpath.cmake"

needs=$("$tools-objdump" --private-headers "$asset")
if awk '$1 ~ /^(NEEDED|RPATH|RUNPATH)$/ { print $2 }' <<<"$needs" |
  grep -vE '^(lib(c|m|dl|pthread|rt)\.so|ld-linux)' >&2; then
  echo "The binary loads from the places above, so it is not self-contained." >&2
  exit 1
fi
glibc=$(grep -oE 'GLIBC_2\.[0-9]+' <<<"$needs" | sort -V | tail -n 1)
glibc=${glibc#GLIBC_}

sha256sum "$asset" >"$asset.sha256"
sources_id >"$asset.sources"
# The licences of what is linked in ask that they travel with the binary.
(
  cd "$build/libraries/debian/usr/share/doc"
  printf '%s/copyright\n' * | grep -vE '^(googletest|cpp-httplib|libprotobuf32)' |
    xargs tail -n +1 -- /usr/share/common-licenses/{Apache-2.0,GPL-2}
) >"$asset.licences.txt"
wheel=$(python3 "$scripts/wheel/wheels.py" "$asset" "manylinux_${glibc/./_}_$machine" . \
  "$asset.licences.txt=share/doc/gitapi/licences.txt" "$build/manual/gitapi.1=share/man/man1/gitapi.1" \
  "$root/docs/review.schema.json=share/gitapi/review.schema.json")
echo "$PWD has $asset and $wheel, which need glibc $glibc or later."
