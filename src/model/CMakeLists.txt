gitapi_layer(model)
