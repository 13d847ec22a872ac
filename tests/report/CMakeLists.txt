gitapi_test(report USES report model)
