gitapi_layer(engine USES git readers match rules policy fold model LIBRARIES Threads::Threads)
