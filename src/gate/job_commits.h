#pragma once

#include <optional>
#include <string>

#include "gitapi/gate/job_change.h"
#include "gitapi/git/repository.h"

// Finds in the clone the commits that a job names. One that is needed and absent throws Error.
namespace gitapi::gate {

// False also where the history that would tell is missing.
bool contains(const git::Repository& repository, const ObjectId& tip, const ObjectId& commit);

// The branch on the default remote.
std::optional<ObjectId> remote_branch(const git::Repository& repository, const std::string& name);

[[noreturn]] void fail_missing(const git::Repository& repository, const std::string& what,
                               const std::string& fetch = "");

class JobCommits {
 public:
  JobCommits(const git::Repository& repository, const JobChange& job) : repository_(repository), job_(job) {}

  bool names_target() const { return !job_.base_commit.empty() || !job_.base_branch.empty(); }
  ObjectId target(const ObjectId& head) const;
  // Whether the commit is only the fork's idea of the target branch.
  bool is_forks_target(const ObjectId& commit) const;

  ObjectId head() const;
  // HEAD, unless the job is for a change that it has not checked out.
  ObjectId head_beside(const ObjectId& typed_base) const;

  // HEAD, where that is the service's merge of the pull request.
  std::optional<git::Commit> trial_merge() const;

 private:
  std::optional<ObjectId> named(const std::string& revision) const;
  bool remote_is_target() const;
  std::optional<ObjectId> target_tip() const;
  ObjectId unnamed_head() const;

  const git::Repository& repository_;
  const JobChange& job_;
};

}  // namespace gitapi::gate
