#include "engine/rename_chains.h"

#include <algorithm>
#include <map>
#include <set>

#include "engine/credits.h"
#include "gitapi/model/filter.h"

namespace gitapi::engine {

void RenameChains::add(const Review& review) {
  if (!review.commit) return;
  // Renames of one commit happen at once, so none of them continues another.
  std::vector<std::pair<std::string, End>> steps;
  for (const Finding& finding : review.findings) {
    if (!is_rename(finding)) continue;
    for (const Occurrence& place : finding.occurrences) {
      const auto later = ends_.find(place.symbol);
      steps.emplace_back(
          place.from, later == ends_.end() ? End{place.symbol, finding.rule, *review.commit} : later->second);
    }
  }
  for (auto& [name, end] : steps) ends_.insert_or_assign(name, std::move(end));
}

std::unordered_map<std::string, CommitInfo> RenameChains::join_ends(Review& net) const {
  using Place = std::pair<std::string, std::string>;  // a symbol and its surface
  std::map<Place, std::pair<const Finding*, const Occurrence*>> additions;
  for (const Finding& finding : net.findings) {
    if (!is_addition(finding)) continue;
    for (const Occurrence& place : finding.occurrences)
      additions[{place.symbol, place.surface}] = {&finding, &place};
  }

  std::vector<Finding> renames;
  std::set<Place> joined;
  std::unordered_map<std::string, CommitInfo> commits;
  for (const Finding& removal : net.findings) {
    if (!is_removal(removal)) continue;
    Finding rename;
    const End* first_end = nullptr;
    for (const Occurrence& old_place : removal.occurrences) {
      const auto end = ends_.find(old_place.symbol);
      if (end == ends_.end()) continue;
      const auto addition = additions.extract({end->second.name, old_place.surface});
      if (addition.empty()) continue;
      if (!first_end) {
        first_end = &end->second;
        rename.signature_after = addition.mapped().first->signature_after;
      }
      Occurrence& place = rename.occurrences.emplace_back(*addition.mapped().second);
      place.from = old_place.symbol;
      place.stability = old_place.stability;
      joined.insert(addition.key());
      joined.emplace(old_place.symbol, old_place.surface);
    }
    if (!first_end) continue;
    rename.rule = first_end->rule;
    rename.severity = removal.severity;
    rename.accepted = removal.accepted;
    rename.signature_before = removal.signature_before;
    rename.evidence = {"renamed by the commits in between"};
    derive_from_occurrences(rename);
    commits.emplace(rename.fingerprint, first_end->commit);
    renames.push_back(std::move(rename));
  }

  keep_occurrences(net, [&](const Finding& finding, const Occurrence& place) {
    return !(is_addition(finding) || is_removal(finding)) || !joined.contains({place.symbol, place.surface});
  });
  std::ranges::move(renames, std::back_inserter(net.findings));
  std::ranges::stable_sort(net.findings, std::greater(), &Finding::severity);
  return commits;
}

}  // namespace gitapi::engine
