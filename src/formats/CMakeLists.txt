file(GLOB_RECURSE schemas CONFIGURE_DEPENDS *.proto)
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")
foreach(schema IN LISTS schemas)
  get_filename_component(folder "${schema}" DIRECTORY)
  get_filename_component(stem "${schema}" NAME_WE)
  add_custom_command(
    OUTPUT "${generated}/${stem}.pb.cc" "${generated}/${stem}.pb.h"
    COMMAND protobuf::protoc "--cpp_out=${generated}" "${stem}.proto"
    DEPENDS ${schemas}
    WORKING_DIRECTORY "${folder}"
    VERBATIM)
  list(APPEND schema_sources "${generated}/${stem}.pb.cc")
endforeach()

add_library(gitapi_schemas STATIC ${schema_sources})
target_include_directories(gitapi_schemas SYSTEM PUBLIC "${generated}")
target_compile_options(gitapi_schemas PRIVATE -w)
target_link_libraries(gitapi_schemas PUBLIC protobuf::libprotobuf)

gitapi_layer(formats UNIT_BY_SUBFOLDER USES model match python_api python_compare python_names python_syntax
                                        LIBRARIES gitapi_schemas gitapi_toml)
# toml++ is slow to compile, and this file seldom changes.
set_source_files_properties(source/packages/pyproject.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
