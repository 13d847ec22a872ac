gitapi_test(forge USES forge stand_in)
