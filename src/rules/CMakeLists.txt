gitapi_layer(rules USES model)
