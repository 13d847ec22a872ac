# shellcheck shell=bash
# What run.sh, test.sh and .ci/run share: the Debian packages and the build. Nothing here prints to stdout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${GITAPI_BUILD_DIR:-$root/build}

product_packages=(
  g++ cmake ninja-build pkg-config git protobuf-compiler
  libgit2-dev libprotobuf-dev libfmt-dev libmimalloc-dev nlohmann-json3-dev libcli11-dev libtomlplusplus-dev
  libcurl4-openssl-dev zlib1g-dev libdeflate-dev libutf8proc-dev libssl-dev
)
test_packages=(
  libgtest-dev libgmock-dev libcpp-httplib-dev
  chromium cmark-gfm libxml2-utils python3-jsonschema zsh tmux man-db dpkg-dev file python3 python3-pip python3-venv curl
)
ci_packages=(ccache clang-format clang-tidy shellcheck)
bench_packages=(hyperfine jq time)
fuzz_packages=(clang libclang-rt-dev)
release_packages=(dpkg-dev debootstrap openssl python3 python3-venv qemu-user)

# Installs what is missing for a purpose: product, release, bench, test, ci or fuzz.
install_packages() {
  local wanted=("${product_packages[@]}") missing=() package
  [[ $1 != bench ]] || wanted+=("${bench_packages[@]}")
  [[ $1 != release ]] || wanted+=("${release_packages[@]}")
  [[ $1 == product || $1 == release || $1 == bench ]] || wanted+=("${test_packages[@]}")
  [[ $1 != ci ]] || wanted+=("${ci_packages[@]}")
  [[ $1 != fuzz ]] || wanted+=("${fuzz_packages[@]}")

  if ! command -v dpkg-query >/dev/null; then
    [[ -d $build ]] || echo "This is not Debian: install your system's equivalents of ${wanted[*]}" >&2
    return
  fi
  local installed
  installed=$(dpkg-query --show --showformat='${Package} ${db:Status-Status}\n')
  for package in "${wanted[@]}"; do
    grep -qxF "$package installed" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet)
  if [[ $(id -u) != 0 ]]; then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 2
    fi
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}" >&2
  "${apt[@]}" update </dev/null >&2
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" </dev/null >&2
}

configure() {
  CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build" "$@" >&2
}

# macOS has no nproc.
jobs_at_once() {
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}"
}

compile() {
  cmake --build "$build" --parallel "$(jobs_at_once)" "$@" </dev/null >&2
}
