#!/usr/bin/env bash
# Usage: scripts/test.sh [CMAKE_OPTION...]
# Installs what is missing, builds everything and runs every test.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages test
configure -DGITAPI_TESTS=ON "$@"
compile --target all

# Under a git hook, these would point the tests at this repository instead of their own.
mapfile -t git_variables < <(git rev-parse --local-env-vars)
unset "${git_variables[@]}"
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 600

for program in gitea actionlint; do
  command -v "$program" >/dev/null ||
    echo "Skipped the tests that need $program, which is not on PATH: see docs/development.md." >&2
done
