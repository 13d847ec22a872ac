gitapi_test(python_names USES python_names)
