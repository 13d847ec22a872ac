#include "gitapi/model/conflict_markers.h"

#include <algorithm>
#include <array>

namespace gitapi {

bool is_conflict_marker(std::string_view line) {
  constexpr std::array<std::string_view, 4> kMarkers = {"<<<<<<<", "|||||||", "=======", ">>>>>>>"};
  return std::ranges::any_of(kMarkers, [&](std::string_view marker) { return line.starts_with(marker); });
}

std::optional<Problem> find_conflict_markers(std::string_view text) {
  const auto at = text.starts_with("<<<<<<<") ? 0 : text.find("\n<<<<<<<");
  if (at == std::string_view::npos) return std::nullopt;
  return Problem{1 + static_cast<int>(std::ranges::count(text.substr(0, at + 1), '\n')),
                 std::string(kConflictReason)};
}

}  // namespace gitapi
