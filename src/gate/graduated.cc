#include "gate/graduated.h"

#include <algorithm>

#include "gate/own_changes.h"
#include "gitapi/model/error.h"
#include "gitapi/model/old_names.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/deprecations.h"

namespace gitapi::gate {
namespace {

std::string renamed_by(const Renames& renames, const std::string& symbol) {
  for (std::string_view name = symbol; !name.empty(); name = parent_of(name)) {
    if (const auto found = renames.find(name); found != renames.end())
      return found->second + symbol.substr(name.size());
  }
  return symbol;
}

std::optional<Stability> stability_in(const engine::Listing& listing, const std::string& symbol,
                                      const std::string& surface, const std::string& overload) {
  for (const ListedSymbol& listed : releases::listed_as(listing, symbol)) {
    if (!listed.unlisted && listed.surface == surface && listed.overload == overload) return listed.stability;
  }
  return std::nullopt;
}

}  // namespace

void follow_graduations(engine::Engine& engine, const Proposal& proposal, Review& review) {
  const policy::Policy& policy = engine.settings().policy;
  const auto is_mild = [&](const Finding& finding) {
    return policy.gate.fail_on && finding.severity >= *policy.gate.fail_on &&
           finding.stability < policy.gate.stability;
  };
  if (!proposal.target || !proposal.target_has_moved || std::ranges::none_of(review.findings, is_mild))
    return;
  Renames renames;
  engine::Listing at_base;
  engine::Listing at_target;
  try {
    renames = renames_in(engine.diff(proposal.bases.front(), *proposal.target));
    at_base = engine.list(engine.repository().commit(proposal.bases.front()).tree);
    at_target = engine.list(engine.repository().commit(*proposal.target).tree);
  } catch (const Error&) {
    return;  // a partial clone may lack the target's files, and then the findings stand
  }
  const OldNames names(review);
  for (Finding& finding : review.findings) {
    if (!is_mild(finding)) continue;
    for (Occurrence& place : finding.occurrences) {
      const std::string name = names.of(place);
      Change there{.edit = {.rule = finding.rule},
                   .place = {.symbol = renamed_by(renames, name), .surface = place.surface}};
      const auto was = stability_in(at_base, name, place.surface, finding.overload);
      const auto now = stability_in(at_target, there.place.symbol, place.surface, finding.overload);
      if (!was || !now || *now <= *was) continue;
      there.place.stability = *now;
      if (!policy::judge(policy, there) || there.place.stability <= place.stability) continue;
      place.stability = there.place.stability;
      finding.evidence.push_back("the target has made it stable, as " + there.place.symbol);
    }
    derive_from_occurrences(finding);
  }
  add_findings(review, {});
}

}  // namespace gitapi::gate
