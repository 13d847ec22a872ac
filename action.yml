name: gitapi
description: Fails a pull request that breaks the public API, and keeps one comment that says how

inputs:
  command:
    description: review is the gate, record checks that goldens are fresh, and install then impact judge a dependency update
    default: review
  token:
    description: The token that writes the comment
    default: ${{ github.token }}
  comment:
    description: Set to false for the verdict and annotations alone
    default: "true"
  base:
    description: A base or a range, instead of the pull request's
    default: ""
  config:
    description: A policy file, instead of the base branch's .gitapi.toml
    default: ""
  install:
    description: For install, the shell command that installs the dependencies into the active environment
    default: ""
  code:
    description: For impact, the files and folders of the code that uses the dependencies
    default: .
  working-directory:
    description: Where the repository is checked out
    default: .
  release-url:
    description: The folder of the released binary, with TAG for the tag, instead of this action's own release
    default: ""
  sha256:
    description: The checksum that the released binary must have, instead of the one published beside it
    default: ""

runs:
  using: composite
  steps:
    - name: Download gitapi
      id: download
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        RELEASE: ${{ inputs.release-url }}
        OWN_RELEASE: ${{ format('{0}/{1}/releases/download/TAG', github.server_url, github.action_repository) }}
        SHA256: ${{ inputs.sha256 }}
      run: |
        if [[ ! $COMMAND =~ ^(review|record|install|impact)$ ]]; then
          echo "::error::The input 'command' must be review, record, install or impact."
          exit 2
        fi
        [[ $COMMAND != install ]] || exit 0
        # Gitea and Forgejo take actions from other servers, and on their own a stranger may have this name.
        [[ -n $RELEASE || -n ${GITEA_ACTIONS:-}${FORGEJO_ACTIONS:-} ]] || RELEASE=$OWN_RELEASE
        scripts=$GITHUB_ACTION_PATH/scripts/integrations
        status=0
        "$scripts/download.sh" "$RUNNER_TEMP/gitapi" "$RELEASE" "$SHA256" || status=$?
        [[ $status == 3 ]] || exit "$status"
        echo "build=$("$scripts/install.sh" --key)" >>"$GITHUB_OUTPUT"
    - uses: actions/cache/restore@v6
      id: cache
      if: steps.download.outputs.build
      with:
        path: ${{ runner.temp }}/gitapi
        key: ${{ steps.download.outputs.build }}
    - name: Build gitapi
      if: steps.download.outputs.build
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/integrations/install.sh" "$RUNNER_TEMP/gitapi"'
    # Saved now, since a job that the gate fails would not save it at its end. A job that runs the package's code
    # saves nothing, since the gate would run what it saved.
    - uses: actions/cache/save@v6
      if: steps.download.outputs.build && steps.cache.outputs.cache-hit != 'true' && inputs.command != 'record'
      with:
        path: ${{ runner.temp }}/gitapi
        key: ${{ steps.download.outputs.build }}
    - name: Review the API
      if: inputs.command == 'review'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GITAPI_TOKEN: ${{ inputs.token }}
        FETCH_TOKEN: ${{ github.token }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_CONFIG: ${{ inputs.config }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        EVENT_HEAD: ${{ github.event.pull_request.head.sha || github.event.merge_group.head_sha || github.event.workflow_run.head_sha || github.event.check_suite.head_sha }}
        EVENT_PULL: ${{ github.event.issue.pull_request && github.event.issue.number || '' }}
      run: '"$GITHUB_ACTION_PATH/scripts/integrations/action.sh" review "$RUNNER_TEMP/gitapi/gitapi"'
    # This runs the package's code, so it is given no token.
    - name: Check that the goldens are fresh
      if: inputs.command == 'record'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: env -u GITAPI_TOKEN -u GITHUB_TOKEN -u GH_TOKEN -u GITLAB_TOKEN -u GITEA_TOKEN "$RUNNER_TEMP/gitapi/gitapi" record --check
    - name: Fetch the base
      if: inputs.command == 'install'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        FETCH_TOKEN: ${{ github.token }}
        INPUT_BASE: ${{ inputs.base }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
      run: '"$GITHUB_ACTION_PATH/scripts/integrations/action.sh" fetch_base'
    # This runs the dependencies' code, so it is given no token.
    - name: Install the dependencies of both sides
      if: inputs.command == 'install'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_INSTALL: ${{ inputs.install }}
      run: '"$GITHUB_ACTION_PATH/scripts/integrations/action.sh" install'
    - uses: actions/upload-artifact@v7
      if: inputs.command == 'install'
      with:
        name: gitapi-dependencies
        path: ${{ runner.temp }}/gitapi-upgrade/sides.tar.gz
        overwrite: true
        retention-days: 1
    - uses: actions/download-artifact@v8
      if: inputs.command == 'impact'
      with:
        name: gitapi-dependencies
        path: ${{ runner.temp }}/gitapi-upgrade
    - name: Judge the update
      if: inputs.command == 'impact'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GITAPI_TOKEN: ${{ inputs.token }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_CODE: ${{ inputs.code }}
      run: '"$GITHUB_ACTION_PATH/scripts/integrations/action.sh" impact "$RUNNER_TEMP/gitapi/gitapi"'
    - uses: actions/upload-artifact@v7
      if: ${{ !cancelled() && inputs.command == 'impact' }}
      with:
        name: gitapi-upgrade.patch
        path: ${{ runner.temp }}/gitapi-upgrade/gitapi-upgrade.patch
        if-no-files-found: ignore
        overwrite: true
