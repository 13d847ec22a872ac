gitapi_test(engine USES engine report)
