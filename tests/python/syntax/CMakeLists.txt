gitapi_test(python_syntax USES python_syntax)
