#pragma once

#include <set>
#include <string>
#include <vector>

#include "gitapi/engine/commit_review.h"

namespace gitapi::engine {

// What differs from every parent of a merge. Nothing else can hold a state that no parent had.
struct NewInMerge {
  std::set<std::string> files;
  // Two files of source that each come from a parent can mean something new together.
  bool has_source = false;

  bool empty() const { return files.empty() && !has_source; }
};
// Empty for a commit that is no merge.
NewInMerge new_in_merge(const CommitLayouts& commit, Context& context);

// Marks the changes, made against one parent, whose result differs from every other parent as well.
void mark_merge_only(std::vector<Change>& changes, const CommitLayouts& merge, std::size_t parent_index,
                     const NewInMerge& news, Context& context);

}  // namespace gitapi::engine
