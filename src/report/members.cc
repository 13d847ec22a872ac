#include "report/members.h"

#include <fmt/format.h>

#include <set>
#include <unordered_map>

#include "gitapi/model/text.h"

namespace gitapi::report {

Findings untold(const Finding& leader, Findings members) {
  std::set<std::pair<std::string_view, std::string_view>> told;
  const auto note = [&](const Finding& finding) {
    if (names_its_replacement(finding)) told.emplace(finding.symbol, finding.replacement.front());
  };
  note(leader);
  for (const Finding* member : members) note(*member);
  std::erase_if(members, [&](const Finding* member) {
    return member->rule->event == Event::kAdded && member->after &&
           told.contains({member->symbol, *member->after});
  });
  return members;
}

std::string members_list(const Finding& leader, const Findings& members, std::size_t most, Markup write) {
  std::unordered_map<std::string, std::size_t> counts;
  for (const Finding* member : members) ++counts[member_names(leader, {member}).front()];
  std::vector<std::string> names = member_names(leader, members);
  if (names.size() > most + 1) names.resize(most);
  std::size_t left = members.size();
  for (std::string& name : names) {
    const std::size_t count = counts[name];
    left -= count;
    name = count == 1 || counts.size() == 1 ? write(name) : fmt::format("{} ({})", write(name), count);
  }
  return join(names, ", ") + (left > 0 ? fmt::format(" and {} more", left) : "");
}

}  // namespace gitapi::report
