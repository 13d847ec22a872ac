gitapi_test(rules USES engine)
target_compile_definitions(rules_test PRIVATE CASES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/cases")
