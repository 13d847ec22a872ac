#!/usr/bin/env bash
# Usage: scripts/integrations/install.sh FOLDER | --key
# Builds FOLDER/gitapi for a CI job, unless the job's cache has brought back this very build.
# --key prints a name for the build: the same sources on the same system have the same one.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

key=gitapi-$(
  cd "$root"
  {
    uname -m
    cat /etc/os-release
    find CMakeLists.txt cmake include src -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum
  } | sha256sum | cut -c1-32
)
if [[ $1 == --key ]]; then
  echo "$key"
  exit
fi

if [[ -f $1/key && $(<"$1/key") == "$key" ]]; then
  # The cache holds the program, but not the libraries that it loads.
  install_packages product
else
  "$root/scripts/run.sh" --version
  install -D "$build/gitapi" "$1/gitapi"
  echo "$key" >"$1/key"
fi
