
gitapi-goldens:
  extends: .gitapi-goldens
  image: python:3
  variables:
    GITAPI_INSTALL: pip install -e .
