#!/usr/bin/env bash
# Usage: scripts/integrations/action.sh GITAPI
# The action's last step. Its inputs arrive as variables, so that none is ever read as shell code.
set -euo pipefail

arguments=(review)
[[ ${INPUT_COMMENT:-} != false ]] || arguments=(check --format github)
[[ -z ${INPUT_CONFIG:-} ]] || arguments+=(--config "$INPUT_CONFIG")
[[ -z ${INPUT_BASE:-} ]] || arguments+=("$INPUT_BASE")
# A sparse checkout is a partial clone too.
exec "$1" "${arguments[@]}" --fetch
