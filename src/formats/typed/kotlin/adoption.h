#pragma once

#include <span>

#include "gitapi/model/change.h"

namespace gitapi::formats::typed::kotlin {

// Where another of a module's files showed the same edit, a change takes over its terms, so that the two fold
// into one finding with the earlier one's symbol and fingerprint. Different edits to one declaration become a
// group. No change gets milder.
void adopt_findings(std::span<Change> earlier, std::span<Change> changes);

}  // namespace gitapi::formats::typed::kotlin
