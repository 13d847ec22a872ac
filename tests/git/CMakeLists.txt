gitapi_test(git USES git)
