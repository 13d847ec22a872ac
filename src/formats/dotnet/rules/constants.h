#pragma once

#include <string_view>

#include "formats/typed/verdict.h"

namespace gitapi::formats::dotnet {

// Whether two spellings have one value, such as `3` and `N.Flags.A | N.Flags.B`. Each is read on its own
// side.
bool is_same_constant(const typed::Versions& sides, std::string_view before, std::string_view after);

}  // namespace gitapi::formats::dotnet
