find_package(GTest REQUIRED)
include(GoogleTest)

gitapi_add_subfolders()
