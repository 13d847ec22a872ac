gitapi_test(policy USES policy)
