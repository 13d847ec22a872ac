gitapi_test(checkouts USES model LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(checkouts_test gitapi)
target_compile_definitions(checkouts_test PRIVATE GITAPI_SANITIZE="${GITAPI_SANITIZE}")
