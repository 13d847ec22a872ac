#pragma once

#include <optional>
#include <string_view>

namespace gitapi {

// Both scales rise, so std::max gives the strictest.
enum class Severity { kDocs, kCompatible, kRisky, kBreaking };
enum class Stability { kInternal, kExperimental, kStable };
enum class Side { kBefore, kAfter };
enum class Bump { kNone, kPatch, kMinor, kMajor };

std::string_view name_of(Severity severity);
std::string_view name_of(Stability stability);
std::string_view name_of(Side side);
std::string_view name_of(Bump bump);

std::optional<Severity> severity_named(std::string_view name);

}  // namespace gitapi
