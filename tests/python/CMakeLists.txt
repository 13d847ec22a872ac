gitapi_add_subfolders()
