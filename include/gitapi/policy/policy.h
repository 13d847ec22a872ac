#pragma once

#include <string>
#include <vector>

#include "gitapi/model/change.h"

namespace gitapi::policy {

// What .gitapi.toml says. A default one is the behaviour with no file.
struct Policy {
  // Folders from the top of the repository, or globs. With any pinned, only those and their
  // subfolders are read.
  std::vector<std::string> pinned_folders;
  std::vector<std::string> excluded_folders;
  std::vector<std::string> keyword_only;  // symbol globs
};

// Gives one change its severity, stability and waiver. False where the policy ignores it.
bool judge(const Policy& policy, Change& change);

}  // namespace gitapi::policy
