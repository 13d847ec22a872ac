#pragma once

#include <optional>
#include <string_view>

#include "gitapi/model/api_file.h"

// What git leaves in a file that it could not merge.
namespace gitapi {

inline constexpr std::string_view kConflictReason = "it has merge conflict markers; resolve the conflict";

// Whether the line opens, divides or closes a conflict.
bool is_conflict_marker(std::string_view line);

// The first conflict, by the line that opens it.
std::optional<Problem> find_conflict_markers(std::string_view text);

}  // namespace gitapi
