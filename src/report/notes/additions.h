#pragma once

#include <string>
#include <string_view>

#include "gitapi/releases/notes.h"
#include "report/groups.h"

namespace gitapi::report {

// One module's new names, aliases and parameters as a line of Markdown, without a full stop.
std::string additions_sentence(const ReleaseNotes& notes, const Groups& groups, std::string_view module,
                               const Findings& added);

}  // namespace gitapi::report
