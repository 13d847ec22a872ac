- id: gitapi
  name: gitapi
  description: Stops a commit that breaks the public API
  entry: gitapi check --staged
  language: system
  pass_filenames: false
  # No file pattern: pre-commit leaves deleted files out of its list, and a deleted API file is a break.
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: gitapi-record
  name: gitapi record --check
  description: Stops a commit whose Python package no longer matches its goldens
  # This runs the package's code, so it is given no token.
  entry: env -u GITAPI_TOKEN -u GITHUB_TOKEN -u GH_TOKEN -u GITLAB_TOKEN -u GITEA_TOKEN gitapi record --check
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

# The same two, for which pre-commit installs the wheel gitapi-cli of this version.
- id: gitapi-pip
  name: gitapi
  description: Stops a commit that breaks the public API
  entry: gitapi check --staged
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: gitapi-record-pip
  name: gitapi record --check
  description: Stops a commit whose Python package no longer matches its goldens
  entry: env -u GITAPI_TOKEN -u GITHUB_TOKEN -u GH_TOKEN -u GITLAB_TOKEN -u GITEA_TOKEN gitapi record --check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
