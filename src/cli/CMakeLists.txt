gitapi_layer(cli USES engine report forge policy rules git model LIBRARIES CLI11::CLI11)
set_source_files_properties(run.cc PROPERTIES COMPILE_DEFINITIONS GITAPI_VERSION="${PROJECT_VERSION}")

add_executable(gitapi main.cc)
target_include_directories(gitapi PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(gitapi PRIVATE gitapi_cli)
# libgit2 and protobuf allocate so often that glibc's malloc takes a quarter of a walk.
find_library(MIMALLOC_LIBRARY mimalloc)
if(MIMALLOC_LIBRARY AND NOT GITAPI_SANITIZE)
  target_link_libraries(gitapi PRIVATE -Wl,--push-state,--no-as-needed "${MIMALLOC_LIBRARY}" -Wl,--pop-state)
  target_compile_definitions(gitapi PRIVATE GITAPI_MIMALLOC)
endif()
set_target_properties(gitapi PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
