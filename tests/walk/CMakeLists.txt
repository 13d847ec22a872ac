gitapi_test(walk USES walk report LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(walk_test gitapi)
