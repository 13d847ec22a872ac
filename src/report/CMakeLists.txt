gitapi_layer(report USES model releases LIBRARIES nlohmann_json::nlohmann_json)

# The HTML report carries its style and script inside it.
gitapi_embed(gitapi_report page_assets.h kPageStyle html/page.css kReadScript html/read.js
             kViewScript html/view.js kMatchScript html/match.js kPageScript html/page.js)
