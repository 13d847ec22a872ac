# Makes the library gitapi_<name> from the sources in the calling folder.
function(gitapi_layer name)
  cmake_parse_arguments(LAYER "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  add_library(gitapi_${name} STATIC ${sources})
  target_include_directories(gitapi_${name} PUBLIC "${PROJECT_SOURCE_DIR}/include"
                                            PRIVATE "${PROJECT_SOURCE_DIR}/src")
  list(TRANSFORM LAYER_USES PREPEND gitapi_)
  target_link_libraries(gitapi_${name} PUBLIC ${LAYER_USES} PRIVATE fmt::fmt ${LAYER_LIBRARIES})
endfunction()

# Makes the GoogleTest program <name>_test from the sources in the calling folder.
function(gitapi_test name)
  cmake_parse_arguments(TEST "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  add_executable(${name}_test ${sources})
  target_include_directories(${name}_test PRIVATE "${PROJECT_SOURCE_DIR}/src")
  # Optimising test bodies triples their build time and gains nothing.
  target_compile_options(${name}_test PRIVATE -O0)
  list(TRANSFORM TEST_USES PREPEND gitapi_)
  target_link_libraries(${name}_test PRIVATE ${TEST_USES} ${TEST_LIBRARIES} gitapi_test_support
                                             fmt::fmt GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${name})
endfunction()

# Adds every subfolder of the calling folder that has a CMakeLists.txt.
function(gitapi_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder "${list}" DIRECTORY)
    add_subdirectory("${folder}")
  endforeach()
endfunction()
