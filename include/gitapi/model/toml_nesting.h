#pragma once

#include <optional>
#include <string_view>

namespace gitapi {

// Ask before parsing: toml++ recurses once for each part of a dotted key, with no limit of its own.
std::optional<int> toml_line_nested_too_deep(std::string_view text);

}  // namespace gitapi
