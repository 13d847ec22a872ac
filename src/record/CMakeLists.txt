gitapi_layer(record USES model interpreter formats python_api)
gitapi_runs_once(gitapi_record)
gitapi_embed(gitapi_record recorder_source.h
  kChannel python/channel.py
  kClasses python/classes.py
  kDefaults python/defaults.py
  kExports python/exports.py
  kGolden python/golden.py
  kImporter python/importer.py
  kMain python/main.py
  kObjects python/objects.py
  kRecorder python/recorder.py
  kShims python/shims.py
  kSignatures python/signatures.py
  kValues python/values.py)

set(templates "${PROJECT_SOURCE_DIR}/scripts/integrations")
gitapi_embed(gitapi_record ci_templates.h
  kWorkflow "${templates}/github-workflow.yml"
  kWorkflowGoldens "${templates}/github-goldens-job.yml"
  kGitlabCi "${templates}/gitlab-ci.yml"
  kGitlabAlone "${templates}/gitlab-alone.yml"
  kInstalled installed.py
  kGitlabGoldens "${templates}/gitlab-goldens.yml")
