# Set GITAPI_SOURCE to gitapi's git address, and GITAPI_REF to a release's tag or commit. See docs/ci.md.
.gitapi:
  image: debian:12
  # Every project has this stage, and GitLab starts no pipeline for it alone. So these jobs join the kinds of
  # pipeline that the project has, and never make one that could pass a merge request without its tests.
  stage: .post
  needs: []
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH
    - if: $CI_COMMIT_TAG =~ /^v?[0-9]+\.[0-9]/
  interruptible: true
  services: []
  before_script:
    - if ! command -v git || ! command -v curl; then apt-get update -q && apt-get install -qy ca-certificates curl git; fi
    - gitapi_source=$(mktemp -d)
    # Unlike a clone, a fetch takes a commit id as well as a tag or a branch.
    - git -C "$gitapi_source" init --quiet
    - git -C "$gitapi_source" fetch --quiet --depth 1 "${GITAPI_SOURCE:?}" "${GITAPI_REF:-HEAD}"
    - git -C "$gitapi_source" checkout --quiet FETCH_HEAD
  after_script: []

gitapi:
  extends: .gitapi
  variables:
    GIT_DEPTH: "0"
  # Of use only where there is no released binary.
  cache:
    key: gitapi
    paths: [.gitapi-cache]
    when: always
  # A token that is scoped to this environment reaches no other job. Nothing is deployed.
  environment:
    name: gitapi
    action: verify
  script:
    - '"$gitapi_source/scripts/integrations/gitlab.sh" review'
  artifacts:
    when: always
    reports:
      codequality: gitapi-quality.json

# For a Python package. Extend it, and set GITAPI_INSTALL to the command that installs the package.
.gitapi-goldens:
  extends: .gitapi
  image: python:3
  # This job runs the merge request's code, so it must not write the cache from which the gate takes its binary.
  cache:
    key: gitapi
    paths: [.gitapi-cache]
    policy: pull
  script:
    - '"$gitapi_source/scripts/integrations/gitlab.sh" record'

# For a dependency update, extend these two as gitapi-install and gitapi-impact.
.gitapi-upgrade:
  extends: .gitapi
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      changes: &dependencies ["**/*requirements*.txt", "**/pyproject.toml", "**/*.lock"]
    - if: $CI_COMMIT_BRANCH && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH
      changes:
        compare_to: refs/heads/$CI_DEFAULT_BRANCH
        paths: *dependencies

# This job runs the dependencies' code, so it is outside the environment that has the token.
.gitapi-install:
  extends: .gitapi-upgrade
  image: python:3
  variables:
    GIT_DEPTH: "0"
  script:
    - '"$gitapi_source/scripts/integrations/gitlab.sh" install'
  artifacts:
    paths: [gitapi-dependencies.tar.gz]
    expire_in: 1 day

.gitapi-impact:
  extends: .gitapi-upgrade
  needs: [gitapi-install]
  cache:
    key: gitapi
    paths: [.gitapi-cache]
    policy: pull
  environment:
    name: gitapi
    action: verify
  script:
    - '"$gitapi_source/scripts/integrations/gitlab.sh" impact'
  artifacts:
    when: always
    paths: [gitapi-upgrade.patch]
    reports:
      codequality: gitapi-quality.json
