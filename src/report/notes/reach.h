#pragma once

#include <string>

#include "gitapi/releases/notes.h"

namespace gitapi::report {

// Where a finding's own symbol changed, as plain text: "v2 only", or "Core" for one project of several.
// Empty where that is every surface that could have had it.
std::string reach_of(const ReleaseNotes& notes, const Finding& finding);

}  // namespace gitapi::report
