gitapi_layer(fold USES model)
