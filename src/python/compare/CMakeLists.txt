gitapi_layer(python_compare USES model match python_api)
