# shellcheck shell=bash
# What a dependency update does to the code in the current folder, for the action and the GitLab job.
# It takes two jobs. The first runs the packages' code and has no token. The second may comment, and only reads.

# install_side ENVIRONMENT COMMAND, in the project's folder
install_side() {
  local command=$2
  python3 -m venv "$1"
  if [[ -z $command && -f requirements.txt ]]; then
    command="pip install -r requirements.txt"
  elif [[ -z $command && (-f pyproject.toml || -f setup.py) ]]; then
    # In place, so that the project is not taken for one of its own dependencies.
    command="pip install -e ."
  elif [[ -z $command ]]; then
    # The change may add the first dependency.
    [[ ${1##*/} != old ]] || return 0
    echo "There is no requirements.txt, pyproject.toml or setup.py; give the command that installs the dependencies." >&2
    return 2
  fi
  env -u GITAPI_TOKEN -u GITHUB_TOKEN -u GH_TOKEN -u GITLAB_TOKEN -u GITEA_TOKEN -u ACTIONS_RUNTIME_TOKEN \
    -u ACTIONS_ID_TOKEN_REQUEST_TOKEN -u CI_JOB_TOKEN -u CI_REPOSITORY_URL -u CI_REGISTRY_PASSWORD \
    -u CI_DEPENDENCY_PROXY_PASSWORD -u CI_DEPLOY_PASSWORD -u GITAPI_SOURCE -u GITAPI_RELEASE_URL \
    PATH="$1/bin:$PATH" VIRTUAL_ENV="$1" UV_PROJECT_ENVIRONMENT="$1" bash -eo pipefail -c "$command" || {
    echo "Could not install the dependencies of the ${1##*/} side." >&2
    return 2
  }
}

# check_out_base WORK COMMIT. It may have to fetch, so it comes before the step that has no token.
check_out_base() {
  local base
  base=$(git merge-base "$2" HEAD) || {
    echo "Found no commit that this change starts from." >&2
    return 2
  }
  git -c core.hooksPath=/dev/null worktree add --quiet --detach "$1/base" "$base"
}

# install_both WORK ARCHIVE [COMMAND] keeps what gitapi reads: the source, and the names of compiled modules.
install_both() {
  local work=$1 project side
  project=$(git rev-parse --show-prefix)
  (cd "$work/base/$project" && install_side "$work/old" "${3:-}")
  install_side "$work/new" "${3:-}"
  (
    cd "$work" || exit
    for side in old new; do
      # It may be a hard link into an installer's cache, which truncating would damage.
      find "$side"/lib/*/site-packages -type f -name '*.so' -exec sh -c 'rm -- "$@" && touch -- "$@"' sh {} +
      find "$side"/lib/*/site-packages -type f \( -name '*.py' -o -name '*.pyi' -o -name '*.so' -o -name py.typed \
        -o -path '*.dist-info/METADATA' \) -print0
    done | tar --create --gzip --hard-dereference --null --files-from -
  ) >"$2"
}

# judge_upgrade GITAPI ARCHIVE FOLDER FORMAT CODE writes `report`, `comment.md` and, where lines can be mended,
# `gitapi-upgrade.patch` to FOLDER, and sets `verdict`. CODE is paths with blanks or line ends between them.
judge_upgrade() {
  local sides paths impact
  sides=$(mktemp -d)
  tar --extract --gzip --no-same-owner --no-same-permissions --file "$2" --directory "$sides"
  # The packages' own code could write to the archive.
  find "$sides" ! -type f ! -type d -delete
  read -r -d '' -a paths <<<"${5:-.}" || true
  impact=("$1" impact --no-index "$sides/old" "$sides/new" "${paths[@]/#/--code=}")

  verdict=0
  "${impact[@]}" --format "$4" --output "$3/report" || verdict=$?
  ((verdict < 2)) || return "$verdict"
  : >"$3/comment.md"
  : >"$3/gitapi-upgrade.patch"
  # Without findings there is nothing to say, and an earlier comment is withdrawn.
  if grep -qvxE '\[\]|' "$3/report"; then
    "${impact[@]}" --format markdown --output "$3/comment.md" 2>/dev/null || (($? == 1))
    "${impact[@]}" --diff --output "$3/gitapi-upgrade.patch" 2>/dev/null || (($? == 1))
  fi
  if [[ -s $3/gitapi-upgrade.patch ]]; then
    # shellcheck disable=SC2016 # It is Markdown.
    printf '\n%s\n' 'The job has the artifact `gitapi-upgrade.patch`, which mends some of these lines with `git apply`.' >>"$3/comment.md"
  else
    rm -f "$3/gitapi-upgrade.patch"
  fi
  rm -rf "$sides"
}
