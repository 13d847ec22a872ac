#!/usr/bin/env bash
# Usage: scripts/release_libraries.sh FOLDER [MACHINE]
# Puts into FOLDER what release.sh builds with, for x86_64 or aarch64, and describes it in FOLDER/toolchain.cmake.
# The compiler and glibc 2.28 are conda-forge's. The libraries are Debian's, so apt checks their signatures and they
# carry Debian's security fixes. They are only unpacked, so the system's packages and architectures stay as they are.
# For a mirror that lacks the sources of the security suite, GITAPI_DEBIAN_SUITE names the one to take them from.
set -euo pipefail
mkdir -p "${1:?name a folder}"
prefix=$(cd "$1" && pwd)
machine=${2:-$(uname -m)}
work=$prefix/work
debian=$prefix/debian
case $machine in
  x86_64) debian_machine=amd64 conda_machine=64 ;;
  aarch64) debian_machine=arm64 conda_machine=aarch64 ;;
  *) echo "A release is for x86_64 or aarch64, and not for $machine." >&2 && exit 2 ;;
esac

install_compiler() {
  local triple=$machine-conda-linux-gnu
  if [[ ! -x $prefix/compiler/bin/$triple-g++ ]]; then
    command -v micromamba >/dev/null || { echo "micromamba is not on PATH: see docs/development.md." >&2 && return 2; }
    micromamba create --yes --quiet --prefix "$prefix/compiler" --override-channels --channel conda-forge \
      "gxx_impl_linux-$conda_machine=14.3" "sysroot_linux-$conda_machine=2.28"
  fi
  local sysroot=$prefix/compiler/$triple/sysroot libraries=$debian/usr/lib/$machine-linux-gnu
  local flags="-pthread -isystem $debian/usr/include/$machine-linux-gnu -ffunction-sections -fdata-sections"
  cat >"$prefix/toolchain.cmake" <<CMAKE
set(CMAKE_C_COMPILER "$prefix/compiler/bin/$triple-gcc")
set(CMAKE_CXX_COMPILER "$prefix/compiler/bin/$triple-g++")
set(CMAKE_C_FLAGS_INIT "$flags")
set(CMAKE_CXX_FLAGS_INIT "$flags")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-L$libraries")
set(CMAKE_LIBRARY_ARCHITECTURE $machine-linux-gnu)
set(CMAKE_FIND_ROOT_PATH "$debian" "$sysroot")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_\${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_SYSROOT_DIR} "$debian")
set(ENV{PKG_CONFIG_LIBDIR} "$libraries/pkgconfig:$debian/usr/lib/pkgconfig")
if(NOT "$machine" STREQUAL "$(uname -m)")
  set(CMAKE_SYSTEM_NAME Linux)
  set(CMAKE_SYSTEM_PROCESSOR $machine)
  set(CMAKE_CROSSCOMPILING_EMULATOR /usr/bin/qemu-$machine -L "$sysroot")
endif()
CMAKE
}

# Runs apt on the system's own mirrors, with lists of its own.
own_apt() {
  apt-get --quiet -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/apt" \
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o Dir::State::Status=/dev/null \
    -o APT::Architecture="$debian_machine" -o APT::Architectures="$debian_machine" "$@"
}

list_packages() {
  [[ ! -f $work/listed ]] || return 0
  mkdir -p "$work/apt" "$work/lists/partial" "$work/cache"
  # shellcheck disable=SC2016 # apt fills these in.
  apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Identifier: Packages' |
    sort -u | sed 's/.*/deb &\ndeb-src &/' >"$work/apt/debian.list"
  if [[ ! -s $work/apt/debian.list ]]; then
    echo "apt knows no Debian mirror. Run this on Debian, after apt-get update." >&2
    return 2
  fi
  own_apt update
  touch "$work/listed"
}

# unpack PACKAGE... takes the headers and static libraries of Debian's own build.
unpack() {
  local name
  for name; do
    [[ ! -f $prefix/unpacked/$name ]] || continue
    list_packages
    (cd "$work" && own_apt download "$name")
    dpkg-deb --extract "$work/$name"_*.deb "$debian"
    find "$debian" -name 'lib*.so*' -delete
    install -D /dev/null "$prefix/unpacked/$name"
  done
}

# library SOURCE_PACKAGE CMAKE_OPTION...
library() {
  local name=$1 source
  shift
  [[ ! -f $debian/usr/share/doc/$name/copyright ]] || return 0
  list_packages
  if [[ ! -d $work/$name/build ]]; then
    rm -rf "${work:?}/$name"
    mkdir "$work/$name"
    (cd "$work/$name" && own_apt source "$name${GITAPI_DEBIAN_SUITE:+/$GITAPI_DEBIAN_SUITE}")
  fi
  source=$(echo "$work/$name/$name"-*/)
  cmake -S "$source" -B "$work/$name/build" -G Ninja -Wno-dev --toolchain "$prefix/toolchain.cmake" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG" -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_INSTALL_PREFIX=/usr -DCMAKE_INSTALL_LIBDIR=lib "$@"
  DESTDIR=$debian cmake --build "$work/$name/build" --target install
  install -D -m 644 "$source/debian/copyright" "$debian/usr/share/doc/$name/copyright"
}

install_compiler
# libprotobuf32 is only there for its licence.
unpack libprotobuf-dev libprotobuf32 libssl-dev libhttp-parser-dev zlib1g-dev libdeflate-dev libutf8proc-dev \
  nlohmann-json3-dev libcli11-dev libtomlplusplus-dev
# Debian has no archive of the first two, and those of the others need Kerberos, which is only shared.
library fmtlib -DFMT_DOC=OFF -DFMT_TEST=OFF
library mimalloc -DMI_BUILD_SHARED=OFF -DMI_BUILD_OBJECT=OFF -DMI_BUILD_TESTS=OFF -DMI_INSTALL_TOPLEVEL=ON
# gitapi fetches through the git program, so libgit2 needs no transport.
library libgit2 -DBUILD_TESTS=OFF -DBUILD_CLI=OFF -DUSE_HTTPS=OFF -DUSE_SSH=OFF -DUSE_GSSAPI=OFF -DUSE_NTLMCLIENT=OFF \
  -DUSE_HTTP_PARSER=system -DREGEX_BACKEND=regcomp
library curl -DBUILD_CURL_EXE=OFF -DBUILD_TESTING=OFF -DHTTP_ONLY=ON -DCURL_USE_OPENSSL=ON -DCURL_USE_LIBSSH2=OFF \
  -DCURL_USE_LIBPSL=OFF -DUSE_LIBIDN2=OFF -DCURL_ZLIB=OFF -DCURL_CA_BUNDLE=none -DCURL_CA_PATH=none -DCURL_CA_FALLBACK=ON
# For the tests. Debian's own archive of GoogleMock needs glibc 2.32.
library googletest
library cpp-httplib -DHTTPLIB_USE_{OPENSSL,ZLIB,BROTLI}_IF_AVAILABLE=OFF
rm -rf "$work"
