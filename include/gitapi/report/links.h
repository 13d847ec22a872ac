#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gitapi/model/commit_info.h"
#include "gitapi/report/format.h"

namespace gitapi::report {

// The web page of a git remote, without any credentials. Empty for a local or an odd one, so what
// it gives is safe in Markdown and HTML as it is.
std::string web_url_of(std::string_view remote);

// The forge that a name such as "gitlab", or a host's name such as "gitlab.example.com", speaks of.
Forge forge_named(std::string_view name);

struct Link {
  std::string text;
  std::string url;  // empty without a `web_url`
};

Link commit_link(const Options& options, const ObjectId& commit);
// To what the number in the commit's message names on this forge: on GitLab, #12 is an issue and !12 a
// merge request.
std::optional<Link> request_link(const Options& options, const CommitInfo& commit);

// These two are empty without a `web_url`. The first is what a file's path is appended to.
std::string files_url(const Options& options, const ObjectId& commit);
std::string comparison_url(const Options& options, std::string_view before, std::string_view after);

// `files` is what files_url gave.
std::string line_url(const Options& options, std::string_view files, std::string_view path, int line);

inline Link commit_link(const std::string& web_url, const ObjectId& commit) {
  return commit_link(Options{.web_url = web_url}, commit);
}
inline Link pull_request_link(const std::string& web_url, int number) {
  return request_link({.web_url = web_url}, {.pull_request = number}).value_or(Link{});
}

}  // namespace gitapi::report
