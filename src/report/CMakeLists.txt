gitapi_layer(report USES model LIBRARIES nlohmann_json::nlohmann_json)

# The HTML report carries its style and script inside it.
file(READ page/page.css page_style)
file(READ page/page.js page_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/page.css page/page.js)
configure_file(page/assets.h.in page_assets.h @ONLY)
set_source_files_properties(html_page.cc PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")
