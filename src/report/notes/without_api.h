#pragma once

#include <string>
#include <vector>

#include "gitapi/releases/notes.h"

namespace gitapi::report {

// Releases from before there were API files have nothing to tell, so several share a sentence.
struct ReleaseList {
  std::vector<const ReleaseNotes*> told;
  std::string rest;  // plain text; empty where all are told
};
ReleaseList list_releases(const std::vector<ReleaseNotes>& releases);

inline constexpr const char* kWithoutApiTitle = "Releases without API files";

}  // namespace gitapi::report
