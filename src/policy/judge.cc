#include <algorithm>

#include "gitapi/model/old_names.h"
#include "gitapi/policy/policy.h"
#include "policy/patterns.h"

namespace gitapi::policy {
namespace {

// Callers use the old name, so moving a stable symbol into an ignored module still breaks them.
bool judge_as(const Policy& policy, const std::string& old_name, Change& change) {
  Edit& edit = change.edit;
  Occurrence& place = change.place;
  const auto is_among = [&](const std::vector<std::string>& patterns) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
      return matches(policy.naming, pattern, old_name, place.surface);
    });
  };
  if (is_among(policy.ignored)) return false;
  if (is_among(policy.internal)) {
    place.stability = Stability::kInternal;
    place.unshipped = false;
  } else if (is_among(policy.experimental)) {
    place.stability = std::min(place.stability, Stability::kExperimental);
    place.unshipped = false;
  }
  if (const auto set = policy.severities.find(edit.kind()); set != policy.severities.end()) {
    edit.severity = set->second;
  }
  for (const Entry& accepted : policy.accepted_symbols) {
    if ((accepted.kind.empty() || accepted.kind == edit.kind()) &&
        waives(policy.naming, accepted.symbol, place, old_name)) {
      edit.accepted = accepted.reason;
      break;
    }
  }
  return true;
}

bool has_patterns(const Policy& policy) {
  return !(policy.ignored.empty() && policy.internal.empty() && policy.experimental.empty() &&
           policy.accepted_symbols.empty());
}

}  // namespace

bool judge(const Policy& policy, Change& change) {
  return judge_as(policy, change.place.from.empty() ? change.place.symbol : change.place.from, change);
}

void judge_all(const Policy& policy, std::vector<Change>& changes) {
  OldNames names;
  if (has_patterns(policy)) {
    for (const Change& change : changes) names.add(change.edit, change.place);
  }
  std::erase_if(changes, [&](Change& change) { return !judge_as(policy, names.of(change.place), change); });
}

Verdict decide(const Gate& gate, const Review& review) {
  Verdict verdict{.gate = gate};
  for (const Finding& finding : review.findings) {
    if (fails(gate, finding)) verdict.failing.push_back(finding.fingerprint);
  }
  if (!verdict.failing.empty()) verdict.outcome = Outcome::kFailed;
  if (!review.has_api) verdict.outcome = Outcome::kIncomplete;
  // A file that only the base cannot read is being repaired, and that must be able to land.
  for (const Diagnostic& diagnostic : review.diagnostics) {
    if (diagnostic.level == Diagnostic::Level::kError && diagnostic.side == Side::kAfter) {
      verdict.outcome = Outcome::kIncomplete;
    }
  }
  return verdict;
}

}  // namespace gitapi::policy
