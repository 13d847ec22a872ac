#include "gitapi/model/verdict.h"

#include <array>

#include "gitapi/model/presence.h"
#include "gitapi/model/review.h"

namespace gitapi {

bool fails(const Gate& gate, const Finding& finding) {
  const bool blinds = ends_tracking(*finding.rule) && finding.severity >= Severity::kRisky;
  return gate.fail_on && (finding.severity >= *gate.fail_on || blinds) &&
         finding.stability >= gate.stability && !finding.accepted && !finding.unreleased;
}

std::string_view name_of(Outcome outcome) {
  constexpr std::array<std::string_view, 3> kNames = {"passed", "failed", "incomplete"};
  return kNames[static_cast<std::size_t>(outcome)];
}

}  // namespace gitapi
