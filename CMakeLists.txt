cmake_minimum_required(VERSION 3.22)
project(gitapi VERSION 0.2.0 DESCRIPTION "Says what a commit did to a public API" LANGUAGES CXX)

option(GITAPI_TESTS "Build the tests" ON)
option(GITAPI_UNITY "Compile many files as one unit" ON)
option(GITAPI_SELF_CONTAINED "Link every library but glibc statically, as scripts/release.sh does" OFF)
option(GITAPI_WERROR "Treat warnings as errors" OFF)
option(GITAPI_FUZZ "Instrument the code for libFuzzer; needs Clang" OFF)
set(GITAPI_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")
set(GITAPI_HOME "" CACHE STRING "The web address of gitapi's repository, for the CI files that init writes")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layer.cmake)

add_subdirectory(src)
include(cmake/Install.cmake)

if(GITAPI_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
