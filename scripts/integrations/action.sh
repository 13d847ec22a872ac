#!/usr/bin/env bash
# Usage: scripts/integrations/action.sh review GITAPI | fetch_base | install | impact GITAPI
# The action's steps.
# Its inputs arrive as variables, so that none is ever read as shell code.
set -euo pipefail
# shellcheck source=scripts/integrations/upgrade.sh
source "$(dirname "${BASH_SOURCE[0]}")/upgrade.sh"
work=${RUNNER_TEMP:-}/gitapi-upgrade

# Lends the token to git for this step alone, so that the checkout need not keep it on disk.
authorize_git() {
  local server=${GITHUB_SERVER_URL:-} count=${GIT_CONFIG_COUNT:-0}
  [[ -n ${FETCH_TOKEN:-} && -n $server ]] || return 0
  # A second Authorization header would be refused.
  ! git config --get-urlmatch http.extraheader "${server%/}/" >/dev/null || return 0
  export GIT_CONFIG_COUNT=$((count + 1)) "GIT_CONFIG_KEY_$count=http.${server%/}/.extraheader" \
    "GIT_CONFIG_VALUE_$count=Authorization: Basic $(printf 'x-access-token:%s' "$FETCH_TOKEN" | base64 | tr -d '\n')"
}

fetch() { git fetch --quiet --no-recurse-submodules --no-tags "$@"; }

has_commit() { git rev-list --missing=allow-any --max-count=1 "$1" -- >/dev/null 2>&1; }

is_trial_merge() {
  [[ -z ${INPUT_BASE:-} && ${GITHUB_REF:-} == refs/pull/*/merge && $(git rev-parse HEAD) == "${GITHUB_SHA:-}" ]]
}

fetch_parents() { has_commit 'HEAD^1' || fetch --depth=2 origin "$GITHUB_SHA"; }

fetch_history() {
  # With their files, which spares gitapi a fetch.
  ! is_trial_merge || fetch_parents || return
  # Without the whole history, a merge base or the latest release could be missed or mistaken.
  # Old files stay on the server, and --fetch brings those that are API files.
  if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
    fetch --unshallow --filter=blob:none origin "$(git rev-parse HEAD)" \
      '+refs/heads/*:refs/remotes/origin/*' '+refs/tags/*:refs/tags/*' || return
  fi
  # A fork's head, an entry of a merge queue and the tip before a forced push are on no branch.
  local commit
  for commit in "${EVENT_BASE:-}" "${EVENT_HEAD:-}"; do
    [[ ! $commit =~ ^[0-9a-f]*[1-9a-f][0-9a-f]*$ ]] || has_commit "$commit" || fetch origin "$commit" || return
  done
  # The event of a comment names no commit.
  [[ -z ${EVENT_PULL:-} ]] || fetch origin "+refs/pull/$EVENT_PULL/head:refs/pull/$EVENT_PULL/head"
}

review() {
  authorize_git
  # Where that leaves something missing, gitapi says what.
  fetch_history || echo "::warning::Could not fetch the history that gitapi may need; set fetch-depth: 0."

  local arguments=(review)
  [[ ${INPUT_COMMENT:-} != false ]] || arguments=(check --format github)
  [[ -z ${INPUT_CONFIG:-} ]] || arguments+=(--config "$INPUT_CONFIG")
  [[ -z ${INPUT_BASE:-} ]] || arguments+=("$INPUT_BASE")
  exec "$1" "${arguments[@]}" --fetch
}

fetch_base() {
  authorize_git
  if is_trial_merge; then
    fetch_parents
    check_out_base "$work" 'HEAD^1'
  else
    fetch_history
    check_out_base "$work" "${INPUT_BASE:-${EVENT_BASE:-}}"
  fi
}

install() { install_both "$work" "$work/sides.tar.gz" "${INPUT_INSTALL:-}"; }

impact() {
  local verdict
  judge_upgrade "$1" "$work/sides.tar.gz" "$work" github "${INPUT_CODE:-}"
  cat "$work/report"
  [[ -z ${GITHUB_STEP_SUMMARY:-} ]] || head -c 1000000 "$work/comment.md" >>"$GITHUB_STEP_SUMMARY"
  [[ ${INPUT_COMMENT:-} == false ]] || "$1" review --post "$work/comment.md"
  exit "$verdict"
}

case ${1:-} in
  review | fetch_base | install | impact) "$@" ;;
  *) echo "Usage: $0 review GITAPI | fetch_base | install | impact GITAPI" >&2 && exit 2 ;;
esac
