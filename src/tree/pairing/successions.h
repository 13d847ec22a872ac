#pragma once

#include <optional>
#include <vector>

#include "gitapi/tree/pairs.h"
#include "tree/pairing/twins.h"

namespace gitapi::tree {

// Paths that together were one API, and are one now: a move, a split or a join.
struct Succession {
  std::vector<std::size_t> members;  // of the pairs that were given
  // Those whose new side is only what a move left behind, and gives way where another member has the file.
  std::vector<std::size_t> left_behind;
};

// Follows what left one path to the path where it arrived. `pairs` compare each changed path with itself, and
// `originals` holds, for each that is new, the set that it may be a copy of.
//
// No name is held twice on one side of a succession. So a copy or a parallel version, such as v2 beside v1,
// never stands in for what another surface lost.
std::vector<Succession> find_successions(const std::vector<SurfacePair>& pairs,
                                         const std::vector<std::optional<Twin>>& originals);

}  // namespace gitapi::tree
