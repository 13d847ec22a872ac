add_library(gitapi_test_support STATIC)
gitapi_add_sources(gitapi_test_support "^/")
target_include_directories(gitapi_test_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_compile_options(gitapi_test_support PRIVATE -O0)

set(binary "${PROJECT_BINARY_DIR}/gitapi")
# A program that runs under an emulator can start only the host's programs.
if(CMAKE_CROSSCOMPILING_EMULATOR)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  set(binary "${PROJECT_BINARY_DIR}/emulated/gitapi")
  file(WRITE "${binary}" "#!/bin/sh\nexec '${emulator}' '${PROJECT_BINARY_DIR}/gitapi' \"$@\"\n")
  file(CHMOD "${binary}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE WORLD_READ WORLD_EXECUTE)
endif()
target_compile_definitions(gitapi_test_support PUBLIC GITAPI_BINARY="${binary}"
                                                      GITAPI_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
