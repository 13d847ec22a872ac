#pragma once

#include <string_view>
#include <unordered_set>
#include <vector>

#include "gitapi/tree/pairs.h"

namespace gitapi::tree {

using NameSet = std::unordered_set<std::string_view>;

// Tells what files hold: the names that they define. A file that cannot be read, or that
// defines nothing by itself, goes by its file name, and so then does every other file of that name.
class Holdings {
 public:
  // Looks at the files that the pairs add or delete.
  explicit Holdings(const std::vector<SurfacePair>& pairs);

  std::vector<std::string_view> of(SurfaceFiles& set, const git::TreeEntry& entry) const;
  NameSet of(SurfaceFiles& set) const;
  // What the pair's changed files hold on this side, and not on the other.
  NameSet only_on(Side side, const SurfacePair& pair) const;

 private:
  NameSet by_file_name_;
};

// Whether two sets plainly hold the same name, under the same file name. This reads little.
bool plainly_overlap(SurfaceFiles& a, SurfaceFiles& b);

bool overlap(const NameSet& a, const NameSet& b);

// Whether each name lies under one of `roots`, as a module lies under its package.
bool all_lie_under(const NameSet& names, const NameSet& roots);

}  // namespace gitapi::tree
