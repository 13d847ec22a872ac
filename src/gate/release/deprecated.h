#pragma once

#include <string>
#include <vector>

#include "gate/release/past.h"

namespace gitapi::gate {

// Accepts the failing removals that enough releases have announced. Gives a sentence on each that comes too
// early.
std::vector<std::string> accept_announced(Past& past, Review& review);

}  // namespace gitapi::gate
