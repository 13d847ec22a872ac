#pragma once

#include <string>
#include <string_view>

#include "gitapi/model/commit_info.h"

namespace gitapi::report {

// The web page of a git remote, without any credentials. Empty for a local or an odd one, so what
// it gives is safe in Markdown and HTML as it is.
std::string web_url_of(std::string_view remote);

struct Link {
  std::string text;
  std::string url;  // empty without a `web_url`
};

Link commit_link(const std::string& web_url, const ObjectId& commit);
Link pull_request_link(const std::string& web_url, int number);

}  // namespace gitapi::report
