gitapi_test(scripts)
add_dependencies(scripts_test gitapi)
