#include <algorithm>

#include "gitapi/model/text.h"
#include "gitapi/policy/policy.h"

namespace gitapi::policy {
namespace {

bool any_matches(const std::vector<std::string>& patterns, const std::string& symbol) {
  return std::ranges::any_of(patterns,
                             [&](const std::string& pattern) { return glob_matches(pattern, symbol); });
}

bool names(const std::string& pattern, const Occurrence& place) {
  return glob_matches(pattern, place.symbol) || (!place.from.empty() && glob_matches(pattern, place.from));
}

// Any occurrence may have been the first one when the user copied the fingerprint.
std::vector<std::string> fingerprints_of(const Finding& finding) {
  std::vector<std::string> all = {finding.fingerprint};
  for (const Occurrence& place : finding.occurrences) all.push_back(fingerprint_of(finding, place));
  return all;
}

bool is_selected(const Finding& finding, const std::string& only) {
  if (only.empty()) return true;
  const std::vector<std::string> fingerprints = fingerprints_of(finding);
  return std::ranges::find(fingerprints, only) != fingerprints.end() ||
         std::ranges::any_of(finding.occurrences,
                             [&](const Occurrence& place) { return names(only, place); });
}

}  // namespace

bool judge(const Policy& policy, Change& change) {
  Edit& edit = change.edit;
  Occurrence& place = change.place;
  // Callers use the old name, so moving a stable symbol into an ignored module still breaks them.
  const std::string& name = place.from.empty() ? place.symbol : place.from;
  if (any_matches(policy.ignored, name)) return false;
  if (any_matches(policy.internal, name)) {
    place.stability = Stability::kInternal;
  } else if (any_matches(policy.experimental, name)) {
    place.stability = std::min(place.stability, Stability::kExperimental);
  }
  if (const auto set = policy.severities.find(edit.kind()); set != policy.severities.end()) {
    edit.severity = set->second;
  }
  for (const AcceptedSymbol& accepted : policy.accepted_symbols) {
    if ((accepted.kind.empty() || accepted.kind == edit.kind()) && names(accepted.symbol, place)) {
      edit.accepted = accepted.reason;
      break;
    }
  }
  return true;
}

void accept_fingerprints(const Policy& policy, Review& review) {
  if (policy.accepted_fingerprints.empty()) return;
  for (Finding& finding : review.findings) {
    for (const std::string& fingerprint : fingerprints_of(finding)) {
      const auto listed = policy.accepted_fingerprints.find(fingerprint);
      if (!finding.accepted && listed != policy.accepted_fingerprints.end())
        finding.accepted = listed->second;
    }
  }
}

int accept_failing(const Gate& gate, Review& review, const std::string& reason, const std::string& only) {
  int count = 0;
  for (Finding& finding : review.findings) {
    if (!fails(gate, finding) || !is_selected(finding, only)) continue;
    finding.accepted = reason;
    ++count;
  }
  return count;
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
