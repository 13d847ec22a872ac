#!/usr/bin/env bash
# Usage: scripts/integrations/gitlab.sh review | record | install | impact
# What the jobs of gitlab-job.yml do, from the top of the project's checkout.
set -euo pipefail
scripts=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=scripts/integrations/upgrade.sh
source "$scripts/upgrade.sh"
sides="gitapi-dependencies.tar.gz"
report="gitapi-quality.json"

# Sets `gitapi` to the program.
install_gitapi() {
  local home=${GITAPI_SOURCE%.git} route=releases/download/TAG status=0
  # GitLab keeps a release's files at another address than GitHub and Gitea do.
  [[ $home != *[/@]"${CI_SERVER_HOST:-gitlab.com}"[:/]* ]] || route=-/releases/TAG/downloads
  gitapi=$(mktemp -d)/gitapi
  "$scripts/download.sh" "${gitapi%/*}" "${GITAPI_RELEASE_URL:-$home/$route}" "${GITAPI_SHA256:-}" || status=$?
  ((status == 3)) || return "$status"
  gitapi=$PWD/.gitapi-cache/gitapi
  "$scripts/install.sh" "${gitapi%/*}"
}

is_fork() { [[ ${CI_MERGE_REQUEST_SOURCE_PROJECT_ID:-} != "${CI_MERGE_REQUEST_PROJECT_ID:-}" ]]; }

# A fork's own branches and tags say nothing about the project that it asks to merge into.
fetch_target() {
  local branch=${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:-}
  [[ -n $branch && ${CI_MERGE_REQUEST_PROJECT_ID:-} != "${CI_PROJECT_ID:-}" ]] || return 0
  GIT_TERMINAL_PROMPT=0 git fetch --quiet "${CI_MERGE_REQUEST_PROJECT_URL:?}.git" \
    "+refs/heads/$branch:refs/remotes/upstream/$branch" '+refs/tags/*:refs/tags/*' ||
    echo "Could not fetch $branch from the merge request's project." >&2
}

# Exits 2 where the project insists on a comment.
explain_missing_token() {
  echo "No comment is posted, because GITAPI_TOKEN is not set in this pipeline. A protected variable reaches only" \
    "protected branches, and a fork's pipeline gets none. GITAPI_COMMENT=false turns comments off." >&2
  [[ ${GITAPI_COMMENT:-} != true ]] || is_fork || exit 2
}

# Sets `comment` to the command that posts one, or to nothing.
choose_comment() {
  # A branch pipeline knows its merge requests only as "group/project!7,group/project!9".
  local open=${CI_OPEN_MERGE_REQUESTS:-}
  open=${open%%,*}
  comment=()
  [[ ${GITAPI_COMMENT:-} != false && -n ${CI_MERGE_REQUEST_IID:-}$open ]] || return 0
  if [[ -z ${GITAPI_TOKEN:-}${GITLAB_TOKEN:-} ]]; then
    explain_missing_token
  elif [[ -n ${CI_MERGE_REQUEST_IID:-} ]]; then
    comment=(review)
  else
    comment=(review --repo "${open%!*}" --pr "${open##*!}")
  fi
}

review() {
  # GitLab shows what a merge request's report adds to its target's. An empty one there makes every finding new.
  if [[ -n ${CI_COMMIT_BRANCH:-} && $CI_COMMIT_BRANCH == "${CI_DEFAULT_BRANCH:-}" ]]; then
    echo '[]' >"$report"
    echo "The default branch is not judged. It only gives Code Quality an empty report to compare with."
    return
  fi
  install_gitapi
  # The runner's checkout may belong to another account than the job's.
  git config --global --add safe.directory "$PWD"
  fetch_target
  # The last command gives the verdict.
  "$gitapi" check --format gitlab --output "$report" 2>/dev/null || true

  local comment
  choose_comment
  exec "$gitapi" "${comment[@]:-check}"
}

# This runs the package's code, so it is given no token.
record() {
  unset GITAPI_TOKEN GITLAB_TOKEN
  install_gitapi
  # The address of a private project holds a token.
  unset GITAPI_SOURCE GITAPI_RELEASE_URL
  # The installation keeps the job's own token, which a private package registry may ask for.
  bash -ec "${GITAPI_INSTALL:?set it to the command that installs the package}"
  exec env -u CI_JOB_TOKEN -u CI_REPOSITORY_URL -u CI_REGISTRY_PASSWORD -u CI_DEPENDENCY_PROXY_PASSWORD \
    -u CI_DEPLOY_PASSWORD "$gitapi" record --check
}

install() {
  local work base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}}
  work=$(mktemp -d)
  git config --global --add safe.directory "$PWD"
  check_out_base "$work" "${base:-origin/${CI_DEFAULT_BRANCH:?}}"
  install_both "$work" "$sides" "${GITAPI_INSTALL:-}"
}

impact() {
  local work verdict comment
  work=$(mktemp -d)
  install_gitapi
  git config --global --add safe.directory "$PWD"
  judge_upgrade "$gitapi" "$sides" "$work" gitlab "${GITAPI_CODE:-}"
  cp "$work/report" "$report"
  [[ ! -f $work/gitapi-upgrade.patch ]] || cp "$work/gitapi-upgrade.patch" .
  cat "$work/comment.md"
  choose_comment
  ((${#comment[@]} == 0)) || "$gitapi" "${comment[@]}" --post "$work/comment.md"
  exit "$verdict"
}

case ${1:-} in
  review | record | install | impact) "$1" ;;
  *) echo "Usage: $0 review | record | install | impact" >&2 && exit 2 ;;
esac
