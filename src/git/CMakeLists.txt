gitapi_layer(git USES model LIBRARIES PkgConfig::LIBGIT2 PkgConfig::LIBDEFLATE OpenSSL::Crypto ZLIB::ZLIB)
