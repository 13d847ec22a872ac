#pragma once

#include <string_view>
#include <vector>

#include "formats/typed/api.h"

namespace gitapi::formats::klib {

// A class, or all that a package has outside classes. A member's key is what a klib links by: its parameters
// with their nullness and type arguments, and its bounds, but not its result.
typed::Type declare_class(std::string_view key, const std::vector<typed::Listed>& lines);

}  // namespace gitapi::formats::klib
