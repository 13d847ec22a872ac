gitapi_layer(model LIBRARIES Iconv::Iconv)
