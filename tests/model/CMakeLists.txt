gitapi_test(model USES model)
