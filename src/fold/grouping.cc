#include "fold/grouping.h"

#include <algorithm>
#include <unordered_map>

#include "gitapi/model/groups.h"

namespace gitapi::fold {
namespace {

void join_as_formats_say(Grouping& grouping) {
  std::unordered_map<std::string_view, std::size_t> leaders;
  for (const bool derived : {false, true}) {
    for (std::size_t i = 0; i < grouping.findings.size(); ++i) {
      const Kinship& kinship = grouping.kinship[i];
      if (kinship.group.empty() || kinship.derived != derived) continue;
      const std::size_t leader = leaders.try_emplace(kinship.group, i).first->second;
      grouping.sets.unite(i, leader);
      if (derived && !grouping.kinship[leader].derived) grouping.causes[i] = {leader};
    }
  }
}

void join_across_formats(Grouping& grouping, std::span<Finding> findings) {
  std::vector<decltype(Kinship::relate)> asked;
  for (const Kinship& kinship : grouping.kinship) {
    if (kinship.relate == nullptr || std::ranges::count(asked, kinship.relate) > 0) continue;
    asked.push_back(kinship.relate);
    for (const auto& [part, cause] : kinship.relate(findings, grouping.kinship)) {
      if (grouping.causes[part].empty()) grouping.causes[part] = {cause};
      if (grouping.leads(part)) grouping.sets.unite(part, cause);
    }
  }
}

}  // namespace

void group_findings(std::span<Finding> findings, std::span<const Kinship> kinship) {
  if (findings.size() < 2) return;
  Grouping grouping(findings, kinship);
  join_as_formats_say(grouping);
  join_consequences(grouping);
  join_across_formats(grouping, findings);
  join_families(grouping);
  for (std::size_t i = 0; i < findings.size(); ++i) {
    for (const std::size_t cause : grouping.causes[i])
      findings[i].follows.push_back(findings[cause].fingerprint);
    if (!grouping.leads(i)) findings[i].part_of = findings[grouping.sets.find(i)].fingerprint;
  }
  elect_leaders(findings);
}

}  // namespace gitapi::fold
