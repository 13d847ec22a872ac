#!/usr/bin/env bash
# Usage: scripts/run.sh [ARGS]
# Installs what is missing, builds build/gitapi and runs it. With no arguments, shows a demo's log.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# Exit code 1 is the policy's verdict, so a failed set-up must not give it.
trap 'exit 2' EXIT
install_packages product
[[ -f $build/build.ninja || -f $build/Makefile ]] || configure -DGITAPI_TESTS=OFF
compile --target gitapi

if (($# == 0)); then
  rm -rf "$build/demo"
  "$root/scripts/demo.sh" "$build/demo"
  echo "Made a demo repository. This is: gitapi -C $build/demo log" >&2
  set -- -C "$build/demo" log
fi
exec "$build/gitapi" "$@"
