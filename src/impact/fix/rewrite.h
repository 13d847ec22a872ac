#pragma once

#include <set>
#include <string>

#include "impact/code/project.h"
#include "impact/fix/fix.h"

namespace gitapi::impact {

struct Rewritten {
  std::string bytes;
  std::set<UsePart> done;  // the uses that it mends
  std::string problem;     // why the file is left as it is
};

// Carries out the fixes that it can, and checks that the new text parses to the tree that was meant.
Rewritten rewrite(const ProjectFile& file, const Vocabulary& vocabulary, const Fixes& fixes);

}  // namespace gitapi::impact
