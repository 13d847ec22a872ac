# Set GITAPI_SOURCE to gitapi's git address, and GITAPI_TOKEN to get a comment. See docs/ci.md.
gitapi:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  interruptible: true
  variables:
    GIT_DEPTH: "0"
  cache:
    key: gitapi
    paths: [.gitapi-cache]
    when: always
  before_script:
    - apt-get update --quiet && apt-get install --yes --quiet ca-certificates git
    - source=$(mktemp -d)
    - git clone --quiet --depth 1 --branch "${GITAPI_REF:-main}" "${GITAPI_SOURCE:?}" "$source"
    - '"$source/scripts/integrations/install.sh" .gitapi-cache'
    - export PATH="$PWD/.gitapi-cache:$PATH"
    # The runner's checkout may belong to another account than the job's.
    - git config --global --add safe.directory "$CI_PROJECT_DIR"
  script:
    # The next line gives the verdict.
    - gitapi check --format gitlab --output gitapi-quality.json || true
    - if [ -n "${GITAPI_TOKEN:-}" ]; then gitapi review; else gitapi check; fi
  artifacts:
    when: always
    reports:
      codequality: gitapi-quality.json
