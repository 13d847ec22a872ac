gitapi_layer(git USES model LIBRARIES PkgConfig::LIBGIT2 ${CMAKE_DL_LIBS})
