#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "gitapi/releases/notes.h"
#include "gitapi/releases/version.h"
#include "report/notes/outline.h"

namespace gitapi::report {

// Where notes go: at the end of what the release's own heading has, or else before the first older release.
struct NotesPlace {
  std::size_t at = 0;
  std::optional<ChangelogHeading> under;
};

NotesPlace place_for(const ReleaseNotes& notes, std::string_view changelog,
                     const std::vector<Version>& tagged);

}  // namespace gitapi::report
