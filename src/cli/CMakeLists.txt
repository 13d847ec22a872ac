# A layer whose folder is not there yet is left out.
set(layers)
foreach(layer IN ITEMS engine report forge policy rules git model)
  if(EXISTS "${PROJECT_SOURCE_DIR}/src/${layer}/CMakeLists.txt")
    list(APPEND layers ${layer})
  endif()
endforeach()
gitapi_layer(cli USES ${layers} LIBRARIES CLI11::CLI11)
set_source_files_properties(run.cc PROPERTIES COMPILE_DEFINITIONS GITAPI_VERSION="${PROJECT_VERSION}")

add_executable(gitapi main.cc)
target_include_directories(gitapi PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(gitapi PRIVATE gitapi_cli)
set_target_properties(gitapi PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
