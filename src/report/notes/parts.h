#pragma once

#include <map>

#include "report/groups.h"

namespace gitapi::report {

// Where the Markdown notes tell a finding, in their order. From kExperimental on, a part is folded.
enum class Part {
  kBreaking,
  kDeprecated,
  kDefaults,
  kRisky,
  kAdded,
  kCompatible,
  kExperimental,
  kDefinitions,
  kDetail
};

inline bool is_folded(Part part) { return part >= Part::kExperimental; }
std::string_view title_of(Part part);

// A compatible finding that brings a name or a parameter, or ships a name, and needs no sentence of its own.
bool is_plain_addition(const Finding& finding);

// New names are the news, so they are listed, and so are a few new parameters. Edits to one
// signature make one entry anyway. Any other group is told by its leader.
bool lists_its_members(const Groups& groups, const Finding& leader);

// Each part's entries: the most severe first, then by symbol.
std::map<Part, Findings> by_part(const Groups& groups);

}  // namespace gitapi::report
