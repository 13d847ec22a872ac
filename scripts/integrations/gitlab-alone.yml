
# Delete this block once the project has a job or stages of its own. Until then, gitapi has no pipeline to join.
gitapi:
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
    - if: $CI_COMMIT_TAG =~ /^v?[0-9]+\.[0-9]/
