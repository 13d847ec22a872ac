gitapi_test(fuzz USES fuzz_targets)
