gitapi_layer(match USES model)
