#include "report/groups.h"

#include <fmt/format.h>

#include <map>
#include <unordered_set>

#include "gitapi/model/groups.h"
#include "gitapi/model/text.h"

namespace gitapi::report {
namespace {

bool fails_alone(const Review& review, const Finding& leader, const Finding& member) {
  if (member.accepted_by_change && !leader.accepted_by_change) return true;
  return review.verdict && fails(review.verdict->gate, member) && !fails(review.verdict->gate, leader);
}

std::string name_beside(const Finding& leader, const Finding& member) {
  const std::string& symbol = member.symbol;
  if (symbol == leader.symbol) {
    // Where there are overloads, a parameter may have only a number.
    if (!member.param.empty() && !member.overload.empty())
      return fmt::format("parameter {}{}", member.param,
                         member.overload == leader.overload ? "" : " of another overload");
    if (!member.param.empty()) return member.param;
    return member.rule->is_about_one_of_many() ? member.before.value_or(member.after.value_or(symbol))
                                               : symbol;
  }
  for (const std::string* owner : {&leader.symbol, &leader.from}) {
    if (!owner->empty() && symbol != *owner && is_within(symbol, *owner))
      return symbol.substr(owner->size() + 1);
  }
  const std::string_view module = module_of(leader);
  return symbol != module && is_within(symbol, module) ? symbol.substr(module.size() + 1) : symbol;
}

}  // namespace

Groups::Groups(const Review& review) {
  for (const Group& group : groups_of(review.findings)) {
    for (const Finding* member : group.parts) {
      if (fails_alone(review, *group.leader, *member)) continue;
      members_[group.leader].push_back(member);
      leader_by_member_.emplace(member, group.leader);
    }
  }
  for (const Finding& finding : review.findings) {
    if (!is_member(finding)) leaders_.push_back(&finding);
  }
}

const Findings& Groups::members_of(const Finding& leader) const {
  static const Findings kNone;
  const auto members = members_.find(&leader);
  return members == members_.end() ? kNone : members->second;
}

const Finding* Groups::leader_of(const Finding& finding) const {
  const auto leader = leader_by_member_.find(&finding);
  return leader == leader_by_member_.end() ? nullptr : leader->second;
}

std::string members_count(const Findings& members) { return counted(members.size(), "related change"); }

std::string members_count(const Finding& leader, const Findings& members) {
  std::map<Subject, std::size_t> by_subject;
  for (const Finding* member : members) {
    const RuleInfo& rule = *member->rule;
    if (rule.event != leader.rule->event || (rule.event != Event::kAdded && rule.event != Event::kRemoved) ||
        rule.subject >= Subject::kSymbol || !is_within(parent_of(member->symbol), leader.symbol)) {
      return members_count(members);
    }
    ++by_subject[rule.subject];
  }
  std::vector<std::string> counts;
  counts.reserve(by_subject.size());
  for (const auto& [subject, count] : by_subject)
    counts.push_back(counted(count, name_of(subject), subject == Subject::kClass ? "classes" : ""));
  return "its " + in_words(std::move(counts));
}

std::vector<std::string> successors_of(const Findings& members, std::string (*write)(std::string_view)) {
  std::vector<std::string> pairs;
  for (const Finding* member : members) {
    if (member->replacement.empty()) continue;
    pairs.push_back(
        fmt::format("{} for {}", write(member->replacement.front()), write(last_part(member->symbol))));
  }
  return pairs;
}

std::vector<std::string> member_names(const Finding& leader, const Findings& members) {
  std::unordered_set<std::string> seen;
  std::vector<std::string> names;
  for (const Finding* member : members) {
    if (std::string name = name_beside(leader, *member); seen.insert(name).second)
      names.push_back(std::move(name));
  }
  return names;
}

}  // namespace gitapi::report
