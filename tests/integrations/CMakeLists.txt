gitapi_test(integrations USES report model stand_in LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(integrations_test gitapi)
