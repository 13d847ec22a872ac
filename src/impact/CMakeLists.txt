gitapi_layer(impact UNIT_BY_SUBFOLDER USES model python_api python_compare python_names python_syntax
             LIBRARIES nlohmann_json::nlohmann_json)
