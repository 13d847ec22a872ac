#include "gitapi/gate/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "gate/chosen_surfaces.h"
#include "gate/graduated.h"
#include "gate/own_changes.h"
#include "gate/own_policy.h"
#include "gate/release/baseline.h"
#include "gate/release/demoted.h"
#include "gate/release/deprecated.h"
#include "gate/release/spent.h"
#include "gitapi/formats/table.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "gitapi/policy/waivers.h"

namespace gitapi::gate {
namespace {

bool has_failure(const Gate& gate, const Review& review) {
  return std::ranges::any_of(review.findings, [&](const Finding& finding) { return fails(gate, finding); });
}

// Without the baseline a clone need not have the release, and then the change is judged by itself.
void add_demoted(Past& past, Examined& examined) {
  try {
    restore_demoted(past, examined.review);
  } catch (const Error& error) {
    if (examined.draft.gate.baseline == Baseline::kRelease) examined.draft.why_no_release = error.what();
  }
}

void accept_own_entries(const PolicyEdit& edit, Examined& examined) {
  const Gate& gate = examined.draft.gate;
  Review& review = examined.review;
  Review tried = review;
  policy::accept_entries(gate, added_entries(edit), tried, formats::catalogue());
  bool any = false;
  for (std::size_t i = 0; i < review.findings.size(); ++i) {
    Finding& finding = review.findings[i];
    if (!fails(gate, finding) || !tried.findings[i].accepted) continue;
    any = true;
    if (!gate.accepts_from_change) continue;
    finding.accepted = tried.findings[i].accepted;
    finding.accepted_by_change = true;
  }
  if (any && !gate.accepts_from_change) {
    examined.draft.notes.emplace_back(
        "The entries that this change adds to .gitapi.toml count only once the target has them, or has "
        "accept_from = \"change\" under [gate].");
  }
}

void accept_deprecated(Past& past, Examined& examined) {
  std::vector<std::string>& notes = examined.draft.notes;
  try {
    std::ranges::move(accept_announced(past, examined.review), std::back_inserter(notes));
  } catch (const Error& error) {
    notes.push_back(fmt::format("Judged without deprecated_for: {}.", error.what()));
  }
}

void hold_against_release(Past& past, Examined& examined) {
  Verdict& draft = examined.draft;
  Unreleased found = find_unreleased(past, examined.review);
  if (draft.gate.baseline == Baseline::kRelease) {
    draft.release = found.release;
    draft.why_no_release = found.doubt;
    for (Finding& finding : examined.review.findings)
      finding.unreleased = found.fingerprints.contains(finding.fingerprint);
    return;
  }
  if (!found.fingerprints.empty()) draft.release = found.release;
  examined.unreleased = std::move(found.fingerprints);
}

void say_empty(const Proposal& proposal, const Remark& remark) {
  if (proposal.is_idle) return remark("no change is proposed, so there is nothing to judge");
  remark(
      fmt::format("the base already holds {}, so there is nothing to judge; uncommitted changes need "
                  "'gitapi check --staged'",
                  proposal.tips.front().short_hex()));
}

void accept_typed(const Gate& gate, const std::vector<std::string>& typed, Review& review,
                  const Remark& remark) {
  const std::string reason = "by --accept";
  if (std::ranges::count(typed, kEverything) > 0) return policy::accept_failing(gate, review, reason);
  const policy::Unmet unmet = policy::accept_named(gate, review, typed, reason, formats::catalogue());
  for (const std::string& name : unmet.idle)
    remark(fmt::format("--accept={} matches no failing finding", name));
  for (const auto& [fingerprint, symbol] : unmet.left) {
    remark(fmt::format(
        "the same change also reaches {}, which is not accepted; --accept={} accepts it everywhere", symbol,
        fingerprint));
  }
}

Examined judge_proposal(engine::Engine& engine, const Proposal& proposal,
                        const std::optional<PolicyEdit>& edit, const std::vector<std::string>& surfaces,
                        const Remark& remark) {
  const policy::Policy& policy = engine.settings().policy;
  Examined examined{.review = own_changes(engine, proposal), .draft = {.gate = policy.gate}};
  Review& review = examined.review;
  if (!proposal.bases.empty())
    examined.draft.further_bases.assign(proposal.bases.begin() + 1, proposal.bases.end());
  if (!review.has_api && !(policy.pinned_folders.empty() && policy.excluded_folders.empty())) {
    remark("the policy's [folders] may be leaving the API files out");
  }
  Past past(engine, proposal);
  add_demoted(past, examined);
  follow_graduations(engine, proposal, review);
  if (edit) add_untracked(engine, proposal, *edit, review);
  // Before any occurrence is dropped, since a stored fingerprint may be that one's.
  accept_unspent(past, examined);
  if (edit && has_failure(policy.gate, review)) accept_own_entries(*edit, examined);
  if (!surfaces.empty()) keep_surfaces(engine, proposal, surfaces, review);

  // Each further comparison can only excuse a finding, so a change that passes pays for none.
  if (has_failure(policy.gate, review)) {
    if (const std::size_t landed = drop_landed(engine, proposal, review); landed > 0) {
      remark(fmt::format("left out {} that the base branch has made too",
                         landed == 1 ? "1 change" : fmt::format("{} changes", landed)));
    }
  }
  const bool has_baseline = policy.gate.baseline == Baseline::kRelease;
  if (has_baseline && has_failure(policy.gate, review)) hold_against_release(past, examined);
  if (policy.gate.deprecated_for > 0 && has_failure(policy.gate, review)) accept_deprecated(past, examined);
  if (!has_baseline && has_failure(policy.gate, review)) hold_against_release(past, examined);
  return examined;
}

}  // namespace

Examined examine(engine::Engine& engine, Proposal proposal, const std::vector<std::string>& surfaces,
                 const Remark& remark) {
  const ObjectId target = proposal.target ? engine.repository().commit(*proposal.target).tree : ObjectId{};
  if (proposal.target) engine.decide_source_by(target);
  engine.require_pinned_folders({target, proposal.tree});
  for (const std::string& package : engine.unfound_packages({target, proposal.tree})) {
    remark(fmt::format(
        "the policy names the package {}, which was not found; 'paths' under [python] says where to look",
        package));
  }
  if (is_empty(proposal)) say_empty(proposal, remark);
  const std::optional<PolicyEdit> edit =
      find_policy_edit(engine.repository(), proposal, engine.settings().fetch, remark);
  if (!edit) return judge_proposal(engine, proposal, edit, surfaces, remark);
  proposal.tree = without_stale_goldens(engine, proposal, *edit, remark);
  std::optional<engine::Settings> wider = settings_that_find_moved(engine, proposal, *edit);
  if (!wider) return judge_proposal(engine, proposal, edit, surfaces, remark);
  engine::Engine finder(engine.repository(), std::move(*wider));
  finder.decide_source_by(target);
  return judge_proposal(finder, proposal, edit, surfaces, remark);
}

Review conclude(Examined examined, const Approval& approval, const Remark& remark) {
  Review& review = examined.review;
  const Gate gate = examined.draft.gate;
  if (!approval.accepted.empty()) accept_typed(gate, approval.accepted, review, remark);
  // Forges do not tell labels apart by case.
  const auto approves = [&](const std::string& label) { return lower_case(label) == lower_case(gate.label); };
  if (!gate.label.empty() && std::ranges::any_of(approval.labels, approves)) {
    policy::accept_failing(gate, review, "by the label " + gate.label);
  }
  Verdict decided = policy::decide(gate, review);
  Verdict& verdict = review.verdict.emplace(std::move(examined.draft));
  verdict.outcome = std::max(verdict.outcome, decided.outcome);
  verdict.failing = std::move(decided.failing);
  verdict.baseline_would_pass = verdict.outcome == Outcome::kFailed && !verdict.failing.empty() &&
                                std::ranges::all_of(verdict.failing, [&](const std::string& failing) {
                                  return examined.unreleased.contains(failing);
                                });
  return std::move(review);
}

}  // namespace gitapi::gate
