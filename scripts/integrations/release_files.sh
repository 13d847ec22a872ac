# shellcheck shell=bash
# What the script that makes a release and the one that installs it agree on. It needs `root` from setup.sh.

asset_for() { echo "gitapi-$(uname -s | tr '[:upper:]' '[:lower:]')-$1"; }

# shellcheck disable=SC2034 # The scripts that include this one use it.
asset=$(asset_for "$(uname -m)")

release_tag() {
  sed -n 's/^project(gitapi VERSION \([0-9.]*\).*/v\1/p' "${root:?}/CMakeLists.txt"
}

# Names the code that a binary is made from. A version would not, since it stays the same between two releases.
sources_id() (
  cd "${root:?}" || exit
  find CMakeLists.txt cmake include src -type f ! -name '*.pyc' -print0 | LC_ALL=C sort -z | xargs -0 sha256sum |
    sha256sum | cut -c1-64
)
