- id: gitapi
  name: gitapi
  description: Stops a commit that breaks the public API
  entry: gitapi check --staged
  language: system
  pass_filenames: false
  # pre-commit leaves deleted files out of its list, and a deleted golden is a break.
  always_run: true
