gitapi_layer(policy USES model LIBRARIES gitapi_toml)
# toml++ is slow to compile, and reads one small file in a command.
set_source_files_properties(parse.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)
