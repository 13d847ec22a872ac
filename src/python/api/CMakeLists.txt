gitapi_layer(python_api USES model)
