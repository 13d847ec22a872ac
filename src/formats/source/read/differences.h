#pragma once

#include <vector>

#include "formats/source/read/source_api.h"

namespace gitapi::formats::source {

struct ChangedSpaces {
  std::vector<python::Held> before;
  std::vector<python::Held> after;
};

// The modules and classes that are not the same object on both sides, under each of their public names. A
// class that has none goes by its implementation.
ChangedSpaces changed_spaces(SourceApi& before, SourceApi& after);

}  // namespace gitapi::formats::source
