include:
  - remote: https://raw.githubusercontent.com/OWNER/gitapi/GITAPI_VERSION/scripts/integrations/gitlab-job.yml

.gitapi:
  variables:
    GITAPI_SOURCE: https://github.com/OWNER/gitapi.git
    GITAPI_REF: GITAPI_VERSION
