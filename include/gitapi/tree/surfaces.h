#pragma once

#include <map>
#include <vector>

#include "gitapi/tree/pairs.h"

namespace gitapi::tree {

// The changed API files of a comparison, parsed and sorted by format.
struct Surfaces {
  std::map<const ApiFormat*, std::vector<Surface>> by_format;
  std::vector<ChangedFile> files;  // `cosmetic` is true until a rule finds otherwise
  std::vector<Diagnostic> diagnostics;
};

// Adds to `surfaces`. An unreadable file leaves both sides, with a diagnostic. An absent API blob throws
// Error.
void read_surfaces(const std::vector<SurfacePair>& pairs, ApiTree& before, ApiTree& after, FileStore& store,
                   Surfaces& surfaces);

}  // namespace gitapi::tree
