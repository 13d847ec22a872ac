#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "gitapi/releases/background.h"
#include "gitapi/report/format.h"
#include "report/groups.h"

namespace gitapi::report {

std::string html_use(const Use& use);
// Links to the commit and to its pull request.
std::string html_commit(const CommitInfo& commit, const Options& options);

// Writes the findings of one page. read.js reads back what it writes.
class HtmlFindings {
 public:
  // Call it before listing a review's findings. The review and the background must outlive those calls.
  void start(const Review& review, const Background& background, const Options& options);

  // One line for each finding, which opens to show its facts, its places and the rest of its group.
  // The worst come first, and among those the main API's.
  std::string list(Findings leaders);

  const Groups& groups() const { return *groups_; }

 private:
  std::string entry(const Finding& finding);

  Options options_;
  const Naming* naming_ = nullptr;
  const Background* background_ = nullptr;
  std::optional<Groups> groups_;
  std::unordered_map<std::string, int> ids_;  // a later release may repeat a fingerprint
};

}  // namespace gitapi::report
