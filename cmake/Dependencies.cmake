find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

if(GITAPI_SELF_CONTAINED)
  # glibc stays shared, since it loads modules of its own to find hosts and to convert text.
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
  list(APPEND PKG_CONFIG_EXECUTABLE --static)
  add_link_options(-static-libstdc++ -static-libgcc -Wl,--gc-sections)
endif()

pkg_check_modules(LIBGIT2 REQUIRED IMPORTED_TARGET libgit2>=1.5)
find_package(ZLIB REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
pkg_check_modules(LIBDEFLATE REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
# It is part of glibc, and a library of its own on macOS and in a conda environment.
find_package(Iconv REQUIRED)

# Recent protobuf needs its own package file, which knows about Abseil; Debian 12 ships none.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf REQUIRED)
endif()

find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 2.1 REQUIRED)

find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)
add_library(gitapi_toml INTERFACE)
target_include_directories(gitapi_toml SYSTEM INTERFACE "${TOMLPLUSPLUS_INCLUDE_DIR}")

# A walk allocates so often that it takes a sixth longer with the allocator of glibc.
add_library(gitapi_allocator INTERFACE)
find_library(MIMALLOC_LIBRARY mimalloc)
find_path(MIMALLOC_INCLUDE_DIR mimalloc.h PATH_SUFFIXES mimalloc)
if(MIMALLOC_LIBRARY AND MIMALLOC_INCLUDE_DIR AND NOT GITAPI_SANITIZE AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_include_directories(gitapi_allocator SYSTEM INTERFACE "${MIMALLOC_INCLUDE_DIR}")
  target_compile_definitions(gitapi_allocator INTERFACE GITAPI_MIMALLOC)
  # Nothing calls its allocator by its own names, so the linker must be told to keep all of it.
  target_link_libraries(gitapi_allocator INTERFACE -Wl,--push-state,--no-as-needed,--whole-archive
                                                   "${MIMALLOC_LIBRARY}" -Wl,--pop-state)
endif()
