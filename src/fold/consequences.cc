// A finding follows from another only if every one of its occurrences does.
#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "fold/grouping.h"
#include "gitapi/model/text.h"

namespace gitapi::fold {
namespace {

using Explanation = std::optional<std::size_t>;  // a finding

// The finding that tells what happened to a name on a surface.
class Happenings {
 public:
  bool empty() const { return findings_.empty(); }
  std::size_t note(Event event, const Occurrence& place, std::string_view name, std::size_t finding) {
    return findings_.try_emplace({event, place.surface, name}, finding).first->second;
  }
  Explanation find(Event event, const Occurrence& place, std::string_view name) const {
    const auto found = findings_.find({event, place.surface, name});
    return found != findings_.end() ? Explanation(found->second) : std::nullopt;
  }

 private:
  std::map<std::tuple<Event, std::string_view, std::string_view>, std::size_t> findings_;
};

template <typename Explain>
void join_if_explained(Grouping& grouping, std::size_t index, const Explain& explain) {
  std::vector<std::size_t> causes;
  for (const Occurrence& place : grouping.findings[index].occurrences) {
    const Explanation cause = explain(place);
    if (!cause || *cause == index) return;
    if (std::ranges::count(causes, *cause) == 0) causes.push_back(*cause);
  }
  if (grouping.leads(index)) grouping.sets.unite(index, causes.front());
  grouping.causes[index] = std::move(causes);
}

bool comes_or_goes(const RuleInfo& rule) {
  return rule.event == Event::kAdded || rule.event == Event::kRemoved;
}
bool names_symbol(const RuleInfo& rule) { return rule.subject <= Subject::kSymbol; }

// A name that is lost or new inside a renamed module is news of its own.
void join_contents(Grouping& grouping) {
  Happenings containers;
  for (std::size_t i = 0; i < grouping.findings.size(); ++i) {
    const RuleInfo& rule = *grouping.findings[i].rule;
    const bool is_renamed = names_symbol(rule) && rule.event == Event::kRenamed;
    if (!is_renamed && !(rule.subject <= Subject::kClass && comes_or_goes(rule))) continue;
    for (const Occurrence& place : grouping.findings[i].occurrences)
      containers.note(rule.event, place, is_renamed ? place.from : place.symbol, i);
  }
  if (containers.empty()) return;
  for (std::size_t i = 0; i < grouping.findings.size(); ++i) {
    const RuleInfo& rule = *grouping.findings[i].rule;
    const bool is_renamed = rule.event == Event::kRenamed;
    if (!names_symbol(rule) || !(is_renamed || comes_or_goes(rule))) continue;
    join_if_explained(grouping, i, [&](const Occurrence& place) -> Explanation {
      const std::string_view home = parent_of(is_renamed ? place.from : place.symbol);
      if (!is_renamed) return containers.find(rule.event, place, home);
      const Explanation moved = containers.find(Event::kRenamed, place, home);
      if (!moved) return containers.find(Event::kRemoved, place, home);
      return last_part(place.from) == last_part(place.symbol) ? moved : std::nullopt;
    });
  }
}

// Classes that lose one base lose it for one reason, and with it the bases above it and their members.
void join_inheritance(Grouping& grouping) {
  Happenings classes;
  std::map<std::pair<Event, std::string_view>, std::size_t> by_base;
  for (std::size_t i = 0; i < grouping.findings.size(); ++i) {
    const Finding& finding = grouping.findings[i];
    const std::optional<std::string>& base = finding.before ? finding.before : finding.after;
    if (finding.rule->subject != Subject::kBase || !comes_or_goes(*finding.rule) || !base) continue;
    const std::size_t same_base = by_base.try_emplace({finding.rule->event, *base}, i).first->second;
    if (grouping.leads(i)) grouping.sets.unite(i, same_base);
    // Only a format that gives lineages lists what a class inherits.
    if (grouping.kinship[i].lineage == nullptr) continue;
    for (const Occurrence& place : finding.occurrences) {
      const std::size_t a = grouping.sets.find(classes.note(finding.rule->event, place, place.symbol, i));
      const std::size_t b = grouping.sets.find(i);
      grouping.sets.unite(std::max(a, b), std::min(a, b));
    }
    join_if_explained(grouping, i, [&](const Occurrence& place) {
      return classes.find(finding.rule->event, place, place.symbol);
    });
  }
  if (classes.empty()) return;
  for (std::size_t i = 0; i < grouping.findings.size(); ++i) {
    const RuleInfo& rule = *grouping.findings[i].rule;
    const Kinship& kinship = grouping.kinship[i];
    if (!kinship.is_member || !kinship.group.empty() || !names_symbol(rule) || !comes_or_goes(rule)) continue;
    join_if_explained(grouping, i, [&](const Occurrence& place) {
      return classes.find(rule.event, place, parent_of(place.symbol));
    });
  }
}

}  // namespace

void join_consequences(Grouping& grouping) {
  join_contents(grouping);
  join_inheritance(grouping);
}

}  // namespace gitapi::fold
