#include "report/notes/parts.h"

#include <algorithm>
#include <array>

namespace gitapi::report {
namespace {

constexpr std::size_t kFewParameters = 8;

Part part_for(const Finding& finding) {
  const RuleInfo& rule = *finding.rule;
  const bool breaks = finding.severity == Severity::kBreaking;
  if (breaks && finding.stability == Stability::kStable) return Part::kBreaking;
  if (finding.stability == Stability::kInternal || (rule.subject == Subject::kBase && !breaks))
    return Part::kDetail;
  const bool deprecates = rule.event == Event::kDeprecated;
  if (!deprecates && (is_about_definition(finding) || finding.occurrences.front().generated))
    return Part::kDefinitions;
  if (finding.stability == Stability::kExperimental) return Part::kExperimental;
  if (deprecates) return Part::kDeprecated;
  if (rule.event == Event::kDefaultChanged) return Part::kDefaults;
  if (finding.severity == Severity::kRisky) return Part::kRisky;
  // A type that widens brings no new name or form of call.
  const bool retypes = rule.subject != Subject::kSymbol && finding.before && finding.after;
  const bool adds = rule.event == Event::kAdded || (rule.event == Event::kRelaxed && !retypes);
  return adds ? Part::kAdded : Part::kCompatible;
}

}  // namespace

std::string_view title_of(Part part) {
  static const std::array<std::string_view, 9> kTitles = {
      "Breaking changes",       "Deprecations",      "Changed defaults",
      "Other changes to check", "Additions",         "Other compatible changes",
      "Experimental API",       definitions_title(), "Internal API and base classes"};
  return kTitles[static_cast<std::size_t>(part)];
}

bool is_plain_addition(const Finding& finding) {
  const RuleInfo& rule = *finding.rule;
  const bool brings_name = rule.subject <= Subject::kSymbol || rule.subject == Subject::kDefinition;
  if (finding.severity != Severity::kCompatible) return false;
  return rule.is(Subject::kSymbol, Event::kRelaxed) ||
         (rule.event == Event::kAdded && (brings_name || !finding.param.empty()));
}

bool lists_its_members(const Groups& groups, const Finding& leader) {
  const Findings& members = groups.members_of(leader);
  if (is_plain_addition(leader)) return leader.param.empty() || members.size() < kFewParameters;
  return changes_parameters(leader) &&
         std::ranges::all_of(members, [&](const Finding* member) { return member->symbol == leader.symbol; });
}

std::map<Part, Findings> by_part(const Groups& groups) {
  std::map<Part, Findings> parts;
  for (const Finding* leader : groups.leaders()) {
    parts[part_for(*leader)].push_back(leader);
    if (!lists_its_members(groups, *leader)) continue;
    for (const Finding* member : groups.members_of(*leader)) parts[part_for(*member)].push_back(member);
  }
  for (auto& [part, findings] : parts) {
    std::ranges::stable_sort(findings, [](const Finding* a, const Finding* b) {
      return a->severity != b->severity ? a->severity > b->severity : a->symbol < b->symbol;
    });
  }
  return parts;
}

}  // namespace gitapi::report
