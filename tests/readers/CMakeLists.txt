gitapi_test(readers USES readers)
