#pragma once

#include <map>
#include <string>
#include <string_view>

#include "gitapi/releases/notes.h"
#include "report/wording.h"

namespace gitapi::report {

// The sections of the JSON and of the page, in order.
enum class Section {
  kBreaking,
  kExperimental,
  kRenamed,
  kDeprecated,
  kDefaults,
  kRisky,
  kAdded,
  kDefinitions
};

Section section_of(const Finding& finding);
std::string_view name_of(Section section);  // for JSON
std::string_view title_of(Section section);

// Each section's findings, by symbol.
std::map<Section, Findings> by_section(const Review& review);

// "v1.1.0 (2020-01-31)", or "Unreleased".
std::string heading_of(const ReleaseNotes& notes);

// "2 breaking, 3 compatible since v1.0.0. ..." in plain text, with the version that they ask for.
std::string overview_of(const ReleaseNotes& notes, bool filtered = false);

}  // namespace gitapi::report
