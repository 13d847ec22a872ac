# The commands may use every other folder.
file(GLOB layers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/src/*/CMakeLists.txt")
list(TRANSFORM layers REPLACE "/.*" "")
list(REMOVE_ITEM layers cli python)
gitapi_layer(cli USES ${layers} LIBRARIES CLI11::CLI11)
target_compile_definitions(gitapi_cli PRIVATE GITAPI_VERSION="${PROJECT_VERSION}")
target_compile_definitions(gitapi_cli PRIVATE GITAPI_HOME="${GITAPI_HOME}")
gitapi_runs_once(gitapi_cli)
# CLI11 is slow to compile, and this file seldom changes.
set_source_files_properties(flags/parse_flags.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(gitapi main.cc)
target_include_directories(gitapi PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(gitapi PRIVATE gitapi_allocator gitapi_cli)
set_target_properties(gitapi PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_subdirectory(manual)
