#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

// One HTTP exchange through libcurl, which is loaded at the first call.
namespace gitapi::forge {

struct Request {
  std::string method;
  std::string url;
  std::vector<std::string> headers;
  std::string body;
  std::chrono::milliseconds timeout{};
};

struct Response {
  long status = 0;                             // 0 where no whole reply came; `body` then says why
  std::map<std::string, std::string> headers;  // by name in lower case
  std::string body;
  std::optional<std::chrono::seconds> retry_after;

  std::string header(const std::string& name) const;
};

// Follows no redirect. Throws Error only for what no second try can mend.
Response exchange(const Request& request);

struct Url {
  std::string whole;
  std::string origin;  // scheme://host:port
};

// `reference` as seen from the page at `base`, by the parser that will also connect to it.
std::optional<Url> resolve_url(const std::string& base, const std::string& reference = "");

}  // namespace gitapi::forge
