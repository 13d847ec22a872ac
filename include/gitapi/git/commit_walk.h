#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "gitapi/git/revisions.h"

namespace gitapi::git {

struct WalkOptions {
  Range range;
  bool first_parent = true;
  std::optional<std::int64_t> since;  // committer dates, as in git
  std::optional<std::int64_t> until;
};

struct WalkStep {
  Commit commit;
  // The tree of each parent. Empty for a root commit, and for one that is `cut_off`.
  std::vector<ObjectId> parent_trees;
};

// Commits in `git rev-list` order. It streams, reads each commit once, and keeps only its frontier.
class CommitWalk {
 public:
  CommitWalk(const Repository& repository, const WalkOptions& options);
  ~CommitWalk();
  std::optional<WalkStep> next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gitapi::git
