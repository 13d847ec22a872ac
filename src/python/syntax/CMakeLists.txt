gitapi_layer(python_syntax USES model LIBRARIES PkgConfig::UTF8PROC)
