#pragma once

#include <deque>
#include <vector>

#include "engine/folder_pairs.h"
#include "gitapi/model/review.h"

namespace gitapi::engine {

// The changed API files of a comparison, parsed and sorted by what they describe.
struct Surfaces {
  std::deque<Surface> goldens;
  std::deque<Surface> api_defs;
  std::deque<Registry> registries;
  std::vector<ChangedFile> files;  // `cosmetic` is true until a rule finds otherwise
  std::vector<Diagnostic> diagnostics;
};

// An unreadable file leaves both sides, with a diagnostic. An absent API blob throws Error.
Surfaces read_surfaces(const std::vector<FolderPair>& pairs, ApiTree& before, ApiTree& after,
                       FileStore& store);

// Joins each language and op list to its base_api, which is added to `surfaces` if it is unchanged.
std::vector<OpGroup> group_ops(Surfaces& surfaces, ApiTree& before, ApiTree& after);

Diagnostic unreadable(const std::string& path, Side side, const Problem& problem);

}  // namespace gitapi::engine
