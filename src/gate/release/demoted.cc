#include "gate/release/demoted.h"

#include <algorithm>
#include <set>

#include "gate/own_changes.h"
#include "gate/release/since_release.h"
#include "gitapi/model/presence.h"

namespace gitapi::gate {
namespace {

// Holds a change against one release.
class Restorer {
 public:
  Restorer(Past& past, const releases::Release& release, const Review& at_head, Review& change)
      : past_(past),
        release_(release),
        gate_(past.engine().settings().policy.gate),
        at_head_(at_head),
        released_(at_head),
        change_(change),
        change_names_(change),
        change_renames_(renames_in(change)) {
    for (Finding& finding : change.findings) {
      for (Occurrence& place : finding.occurrences) {
        if (is_minded(gate_, finding, place, /*as_released=*/false)) told_.add(change_names_.of(place));
        if (gate_.fail_on && finding.severity >= *gate_.fail_on && place.stability < gate_.stability)
          mild_.emplace(place.symbol, Placed{&finding, &place});
      }
    }
    for (const Finding& finding : at_head.findings) {
      for (const Occurrence& place : finding.occurrences) {
        if (ends_name(*finding.rule)) endings_[released_.of(place)].insert(place.surface);
      }
    }
  }

  // False where the base cannot be read, so that what it had done is unknown.
  bool add_base(const ObjectId& commit) {
    const Review& since = past_.since(release_, past_.tree_of(commit));
    bases_.emplace_back(since, gate_);
    return std::ranges::none_of(since.diagnostics, [](const Diagnostic& diagnostic) {
      return diagnostic.level == Diagnostic::Level::kError && diagnostic.side == Side::kAfter;
    });
  }

  void run(bool may_add) {
    std::set<const Occurrence*> untold;
    for (const Finding& finding : at_head_.findings) {
      for (const Occurrence& place : finding.occurrences) {
        if (!is_new_harm(finding, place) || promote(finding, place)) continue;
        if (may_add && is_untold(finding, place)) untold.insert(&place);
      }
    }
    for (Finding* finding : promoted_) explain(*finding);
    Review further;
    for (const Finding& finding : at_head_.findings) {
      const auto is_kept = [&](const Occurrence& place) { return untold.contains(&place); };
      if (std::ranges::none_of(finding.occurrences, is_kept)) continue;
      Finding kept = finding;
      kept.occurrences.clear();
      for (const Occurrence& place : finding.occurrences) {
        if (is_kept(place)) kept.occurrences.emplace_back(place).stability = stability_as_released(place);
      }
      kept.fingerprint.clear();
      explain(further.findings.emplace_back(std::move(kept)));
    }
    if (!promoted_.empty() || !further.findings.empty()) add_findings(change_, std::move(further));
  }

 private:
  struct Placed {
    Finding* finding;
    Occurrence* place;
  };

  bool has_baseline() const { return gate_.baseline == Baseline::kRelease; }

  bool is_new_harm(const Finding& finding, const Occurrence& place) const {
    if (!is_minded(gate_, finding, place, has_baseline())) return false;
    if (!has_baseline() && !(ends_name(*finding.rule) && finding.severity == Severity::kBreaking))
      return false;
    const std::string name = released_.of(place);
    const std::string key = harm_key(finding, place, name, change_names_.of_param(place, finding.param));
    return std::ranges::none_of(
               bases_, [&](const SinceRelease& base) { return base.has_done(place.surface, key, name); }) &&
           std::ranges::count(past_.latest(place), &release_) > 0;
  }

  // Raises what the change tells of the same harm, and says whether it tells any.
  bool promote(const Finding& harm, const Occurrence& harmed) {
    const std::string name = released_.of(harmed);
    std::set<std::string> names = {harmed.symbol, name};
    for (const Renames* renames : {&change_renames_, &bases_.front().renames()}) {
      if (const auto renamed = renames->find(name); renamed != renames->end()) names.insert(renamed->second);
    }
    bool any = false;
    for (const std::string& symbol : names) {
      for (auto [each, end] = mild_.equal_range(symbol); each != end; ++each) {
        auto [finding, place] = each->second;
        if (place->surface != harmed.surface || !is_same_harm(*finding, *place, harm, harmed)) continue;
        place->stability = stability_as_released(harmed);
        promoted_.insert(finding);
        any = true;
      }
    }
    return any;
  }

  bool is_same_harm(const Finding& finding, const Occurrence& place, const Finding& harm,
                    const Occurrence& harmed) const {
    if (subject_key(finding, place) == subject_key(harm, harmed)) return true;
    if (!ends_name(*finding.rule) || !ends_name(*harm.rule)) return false;
    const std::string at_base = change_names_.of(place);
    const std::string name = released_.of(harmed);
    return overload_at(finding, place) == overload_at(harm, harmed) &&
           (at_base == name ||
            (has_baseline() && bases_.front().names().of_symbol(place.surface, at_base) == name));
  }

  bool is_untold(const Finding& finding, const Occurrence& place) const {
    const std::string name = released_.of(place);
    if (told_.covers(name) || told_.covers(place.symbol)) return false;
    return std::ranges::all_of(bases_, [&](const SinceRelease& base) {
      if (base.had_lost_track(place.surface, name)) return false;
      if (!ends_name(*finding.rule)) return base.had_demoted(name);
      // A surface may have another name than at the base.
      const std::set<std::string> earlier = base.surfaces_without(name, overload_at(finding, place));
      return !earlier.contains(place.surface) && earlier.size() < endings_.at(name).size();
    });
  }

  void explain(Finding& finding) const {
    derive_from_occurrences(finding);
    finding.evidence.push_back(release_.tag + " has it as public API");
  }

  Past& past_;
  const releases::Release& release_;
  const Gate& gate_;
  const Review& at_head_;
  OldNames released_;
  Review& change_;
  OldNames change_names_;
  const Renames change_renames_;
  std::vector<SinceRelease> bases_;
  NameSet told_;                                          // what the change is already seen to break
  std::multimap<std::string, Placed> mild_;               // its breaks that the gate would let pass
  std::map<std::string, std::set<std::string>> endings_;  // the surfaces that lack each released name
  std::set<Finding*> promoted_;
};

}  // namespace

void restore_demoted(Past& past, Review& review) {
  const Gate& gate = past.engine().settings().policy.gate;
  const Proposal& proposal = past.proposal();
  if (!gate.fail_on || review.files.empty() || past.tags().empty()) return;
  std::set<const releases::Releases*> families;
  for (const ChangedFile& file : review.files) {
    for (const releases::Releases* family : past.tags().near(file.path)) families.insert(family);
  }
  std::map<std::string, const releases::Release*> latest;
  for (const releases::Releases* family : families) {
    for (const releases::Release* release : past.latest(*family)) latest.emplace(release->tag, release);
  }
  for (const auto& [tag, release] : latest) {
    // Nothing has come between the two, and only the baseline asks more than the review tells.
    if (gate.baseline != Baseline::kRelease && proposal.bases == std::vector{release->commit}) continue;
    const Review& at_head = past.since(*release, proposal.tree);
    const auto is_severe = [&](const Finding& finding) { return finding.severity >= *gate.fail_on; };
    if (std::ranges::none_of(at_head.findings, is_severe)) continue;
    Restorer restorer(past, *release, at_head, review);
    bool are_readable = true;
    for (const ObjectId& base : proposal.bases) are_readable &= restorer.add_base(base);
    if (proposal.target && proposal.target_has_moved) are_readable &= restorer.add_base(*proposal.target);
    restorer.run(are_readable);
  }
}

}  // namespace gitapi::gate
