#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/process.h"

namespace gitapi::test {

// A real Gitea from PATH: offline, on loopback, with SQLite, and never as root. Failures throw.
class GiteaServer {
 public:
  GiteaServer();

  const std::string& url() const { return url_; }

  void add_user(const std::string& name);
  std::string add_token(const std::string& user, const std::string& scopes);

  // `path` follows /api/v1.
  nlohmann::json call(const std::string& token, const std::string& method, const std::string& path,
                      const nlohmann::json& body = {}) const;

 private:
  std::vector<std::string> command(const std::vector<std::string>& arguments) const;
  RunOptions options() const;

  TempFolder home_;
  std::string url_;
  int tokens_ = 0;
  std::unique_ptr<Process> web_;
};

}  // namespace gitapi::test
