add_library(gitapi_fuzz_targets STATIC targets.cc git_targets.cc python_targets.cc reader_targets.cc typed_targets.cc)
target_include_directories(gitapi_fuzz_targets PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(gitapi_fuzz_targets PUBLIC gitapi_test_support PRIVATE gitapi_python_syntax gitapi_python_names gitapi_git gitapi_formats fmt::fmt)

add_subdirectory(replay)

# Other builds still describe the driver, for clang-tidy.
add_executable(gitapi_fuzz EXCLUDE_FROM_ALL driver.cc)
target_link_libraries(gitapi_fuzz PRIVATE gitapi_fuzz_targets)
target_link_options(gitapi_fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(gitapi_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
