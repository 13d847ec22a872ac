#pragma once

#include <string>
#include <vector>

#include "cli/flags/code_flags.h"
#include "cli/flags/engine_flags.h"
#include "cli/io/output.h"
#include "gitapi/forge/job.h"
#include "gitapi/gate/check.h"

namespace gitapi::cli {

// What `check`, `review` and `accept` share.
class GateFlags {
 public:
  void declare(Flags& flags);
  void declare_comparison(Flags& flags);  // only those that decide which findings fail

  // A job on a release tag gets `compare_version`.
  gate::Examined compare(git::Repository& repository, const Arguments& arguments,
                         const forge::Job& job) const;
  // The index in HEAD's place, for a pre-commit hook.
  gate::Examined compare_staged(git::Repository& repository, const Arguments& arguments,
                                const forge::Job& job) const;

  gate::Examined compare_version(git::Repository& repository, const std::string& version) const;

  // Applies --accept and the pull request's labels, and adds the verdict.
  Review judge(gate::Examined examined, const std::vector<std::string>& labels) const;

  void print(const Review& review, git::Repository& repository, const forge::PullRequest& pull_request) const;

  OutputFlags output;
  EngineFlags reading;

 private:
  gate::Examined examine(git::Repository& repository, const gate::Proposal& proposal,
                         const std::string& base) const;
  engine::Settings settings_at(git::Repository& repository, const std::optional<ObjectId>& commit) const;

  CodeFlags code_;
  std::string baseline_;
  std::vector<std::string> surfaces_;
  std::vector<std::string> accepted_;
};

// For a log that does not get the text report, which says the same.
void say_compared(const Review& review);

void link_files(report::Options& options, const Review& review, const forge::PullRequest& pull_request);

int exit_code_of(const Review& review);

}  // namespace gitapi::cli
