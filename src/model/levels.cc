#include "gitapi/model/levels.h"

#include <array>

namespace gitapi {
namespace {

constexpr std::array<std::string_view, 4> kSeverities = {"docs", "compatible", "risky", "breaking"};
constexpr std::array<std::string_view, 3> kStabilities = {"internal", "experimental", "stable"};
constexpr std::array<std::string_view, 4> kBumps = {"none", "patch", "minor", "major"};

}  // namespace

std::string_view name_of(Severity severity) { return kSeverities[static_cast<std::size_t>(severity)]; }
std::string_view name_of(Stability stability) { return kStabilities[static_cast<std::size_t>(stability)]; }
std::string_view name_of(Side side) { return side == Side::kBefore ? "before" : "after"; }
std::string_view name_of(Bump bump) { return kBumps[static_cast<std::size_t>(bump)]; }

std::optional<Severity> severity_named(std::string_view name) {
  for (std::size_t i = 0; i < kSeverities.size(); ++i) {
    if (kSeverities[i] == name) return static_cast<Severity>(i);
  }
  return std::nullopt;
}

}  // namespace gitapi
