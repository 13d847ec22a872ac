gitapi_test(walk USES walk report LIBRARIES nlohmann_json::nlohmann_json)
