set(schemas golden api_def op_list attr_value)
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")
list(TRANSFORM schemas APPEND .proto OUTPUT_VARIABLE schema_files)
list(TRANSFORM schemas PREPEND "${generated}/" OUTPUT_VARIABLE stems)
list(TRANSFORM stems APPEND .pb.cc OUTPUT_VARIABLE schema_sources)
list(TRANSFORM stems APPEND .pb.h OUTPUT_VARIABLE schema_headers)

add_custom_command(
  OUTPUT ${schema_sources} ${schema_headers}
  COMMAND protobuf::protoc "--cpp_out=${generated}" ${schema_files}
  DEPENDS ${schema_files}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  VERBATIM)

add_library(gitapi_schemas STATIC ${schema_sources})
target_include_directories(gitapi_schemas SYSTEM PUBLIC "${generated}")
target_compile_options(gitapi_schemas PRIVATE -w)
target_link_libraries(gitapi_schemas PUBLIC protobuf::libprotobuf)

gitapi_layer(readers USES model LIBRARIES gitapi_schemas)
