#pragma once

#include <string>
#include <vector>

#include "gitapi/git/repository.h"

// Runs the git program, for the few things that libgit2 cannot do.
namespace gitapi::git {

struct GitResult {
  bool started = true;
  bool ok = false;
  std::string out;
  std::string complaint;  // one line; also says where git is not installed
};

GitResult run_git(std::vector<std::string> arguments, const std::string& input = "");
GitResult run_git(const Repository& repository, std::vector<std::string> arguments,
                  const std::string& input = "");

}  // namespace gitapi::git
