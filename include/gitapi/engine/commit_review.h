#pragma once

#include <vector>

#include "gitapi/engine/context.h"
#include "gitapi/tree/layout.h"

namespace gitapi::engine {

// A commit and its parents, ready to be judged on any thread.
struct CommitLayouts {
  ObjectId id;
  tree::Scanned own;
  std::vector<tree::Scanned> parents;  // empty for a root commit
};

// The commit against one parent, with what no parent had marked `merge_only`.
Review review_commit(const CommitLayouts& commit, std::size_t parent_index, Context& context);

// For a walk: nothing where there are no findings or diagnostics. Off the first parents, a merge
// keeps only what no parent had.
std::optional<Review> review_walked_commit(const CommitLayouts& commit, bool first_parent,
                                           const std::optional<Focus>& focus, Context& context);

}  // namespace gitapi::engine
