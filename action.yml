name: gitapi
description: Fails a pull request that breaks the public API, and keeps one comment that says how

inputs:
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
  working-directory:
    description: Where the repository is checked out
    default: .

runs:
  using: composite
  steps:
    - name: Name the build
      id: build
      shell: bash
      run: echo "key=$("$GITHUB_ACTION_PATH/scripts/integrations/install.sh" --key)" >>"$GITHUB_OUTPUT"
    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/gitapi
        key: ${{ steps.build.outputs.key }}
    - name: Install gitapi
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/integrations/install.sh" "$RUNNER_TEMP/gitapi"'
    # Saved now, since a job that the gate fails would not save it at its end.
    - uses: actions/cache/save@v4
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/gitapi
        key: ${{ steps.build.outputs.key }}
    - name: Review the API
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GITAPI_TOKEN: ${{ inputs.token }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_CONFIG: ${{ inputs.config }}
      run: '"$GITHUB_ACTION_PATH/scripts/integrations/action.sh" "$RUNNER_TEMP/gitapi/gitapi"'
