#include "gitapi/releases/reasons.h"

#include <algorithm>

#include "gitapi/engine/policy_file.h"
#include "gitapi/formats/table.h"
#include "gitapi/model/error.h"
#include "gitapi/policy/waivers.h"

namespace gitapi::releases {

void add_reasons(engine::Engine& engine, Review& review) {
  const auto may_be_accepted = [](const Finding& finding) { return finding.severity >= Severity::kRisky; };
  if (std::ranges::none_of(review.findings, may_be_accepted)) return;
  const engine::Settings& settings = engine.settings();
  std::vector<policy::Entry> entries = settings.policy.accepted_fingerprints;
  try {
    if (review.head) {
      const policy::Policy then = engine::committed_policy(engine.repository(), *review.head, settings.fetch);
      std::vector<policy::Entry> own = policy::entries_of(then);
      // Where a change was accepted again, the newest entry that the head has is the one for this time.
      const auto again = std::stable_partition(
          own.begin(), own.end(), [](const policy::Entry& entry) { return entry.after.empty(); });
      entries.insert(entries.begin(), own.rbegin(), std::reverse_iterator(again));
      std::ranges::move(own, std::back_inserter(entries));
    }
  } catch (const Error&) {
    // An old policy that cannot be read costs only its reasons.
  }
  // Over a range, one finding may join changes that were accepted one by one, or only in part.
  const auto findings = policy::findings_of(entries, review, formats::catalogue());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    for (const Finding* found : findings[i]) {
      Finding& finding = review.findings[static_cast<std::size_t>(found - review.findings.data())];
      if (!finding.accepted) finding.accepted = entries[i].reason;
    }
  }
}

}  // namespace gitapi::releases
