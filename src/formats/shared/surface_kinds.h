#pragma once

#include "gitapi/model/rule_info.h"

// The kinds of change to a whole surface, in any language.
namespace gitapi::formats {

inline constexpr RuleInfo kSurfaceUntracked{
    "surface.untracked",
    Subject::kRecord,
    Event::kVisibilityChanged,
    Severity::kRisky,
    "the API of {symbol} is no longer tracked",
    "its code stays, and later breaks to it will go unseen",
    "The API files of a module, project or package are gone, or its source is no longer read, while its code "
    "stays. Nothing was removed, but the gate goes blind there, so it fails until the finding is accepted. "
    "What the code lost in the same change is still reported.",
    "Lib/Reader.cs and Lib/PublicAPI.Shipped.txt",
    "Lib/Reader.cs",
    "Restore the API files, or accept the finding."};

}  // namespace gitapi::formats
