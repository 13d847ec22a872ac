gitapi_test(cli USES model LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(cli_test gitapi manual)
target_compile_definitions(cli_test PRIVATE GITAPI_BUILD_DIR="${PROJECT_BINARY_DIR}" GITAPI_CMAKE="${CMAKE_COMMAND}"
                                            GITAPI_CPACK="${CMAKE_CPACK_COMMAND}")
