#pragma once

#include <vector>

#include "gitapi/tree/api_tree.h"

namespace gitapi::tree {

// A surface, what it is compared with, and the files that differ.
struct SurfacePair {
  SurfaceFiles* before = nullptr;
  SurfaceFiles* after = nullptr;
  std::vector<git::TreeDifference> files;
  Standing standing = Standing::kLasting;

  // Whether its files lie elsewhere than they did.
  bool is_relocated() const {
    return before->path() != after->path() || before->is_joined() || after->is_joined();
  }
};

// Pairs each path that changed with itself.
std::vector<SurfacePair> pair_in_place(ApiTree& before, ApiTree& after);

// Pairs each changed surface with its successor, by the names that they hold. Whatever an old surface had is
// in the `before` of some pair whose standing is not kNew.
std::vector<SurfacePair> pair_surfaces(ApiTree& before, ApiTree& after, std::vector<SurfacePair> in_place);

// Whether two folders side by side describe the same things to different users, as each language's do.
bool are_counterparts(SurfaceFiles& a, SurfaceFiles& b);

}  // namespace gitapi::tree
