#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "fold/grouping.h"
#include "gitapi/model/text.h"

namespace gitapi::fold {
namespace {

// Two unrelated symbols may get one edit by chance.
constexpr std::size_t kLeastFamily = 3;
// A sweep is one kind of edit that makes up much of a comparison, as after a change to a generator.
constexpr std::size_t kLeastSweep = 12;
constexpr std::size_t kSweepPercent = 25;
// Any release adds many unrelated names.
constexpr std::size_t kNewNamesPercent = 40;

using Members = std::vector<std::size_t>;

void join_all(Grouping& grouping, const Members& members) {
  for (const std::size_t member : members) grouping.sets.unite(member, members.front());
}

// Neighbouring parameters that came or went together. Gives the names in each run, by its first finding.
std::unordered_map<std::size_t, std::string> join_runs(Grouping& grouping) {
  using Callable = std::tuple<const RuleInfo*, Severity, std::string_view, std::string_view, std::string_view,
                              std::size_t>;
  std::map<Callable, std::unordered_map<std::string_view, std::size_t>> callables;
  for (std::size_t i = 0; i < grouping.findings.size(); ++i) {
    const Finding& finding = grouping.findings[i];
    const RuleInfo& rule = *finding.rule;
    if (!grouping.leads(i) || finding.param.empty()) continue;
    if (!rule.is(Subject::kParam, Event::kAdded) && !rule.is(Subject::kParam, Event::kRemoved)) continue;
    callables[{&rule, finding.severity, finding.symbol, finding.overload, finding.occurrences[0].surface,
               finding.occurrences.size()}]
        .emplace(finding.param, i);
  }
  std::unordered_map<std::size_t, std::string> runs;
  for (const auto& [callable, edited] : callables) {
    if (edited.size() < 2) continue;
    const Finding& any = grouping.findings[edited.begin()->second];
    const SpelledSignature& list =
        any.rule->event == Event::kAdded ? any.signature_after : any.signature_before;
    if (list.empty()) continue;
    auto first = edited.end();
    for (const Parameter& param : list.params()) {
      const auto found = edited.find(param.name);
      if (found == edited.end() || first == edited.end()) {
        first = found;
        continue;
      }
      grouping.sets.unite(found->second, first->second);
      (runs[first->second] += ',') += param.name;
    }
  }
  return runs;
}

// What a rename replaced: "a.old.f" and "a.new.f" give "old>new".
std::string replaced_part(std::string_view from, std::string_view to) {
  while (!from.empty() && !to.empty() && from.back() == to.back()) {
    from.remove_suffix(1);
    to.remove_suffix(1);
  }
  const std::size_t same = common_prefix(from, to);
  return fmt::format("{}>{}", from.substr(same), to.substr(same));
}

// Equal for the findings that make one edit, wherever they make it.
std::string edit_key(const Finding& finding) {
  const RuleInfo& rule = *finding.rule;
  const bool has_values = finding.before || finding.after;
  std::string key = fmt::format("{}\n{}\n", rule.kind, name_of(finding.severity));
  if (!finding.from.empty()) return key + replaced_part(finding.from, finding.symbol);
  if (!has_values && finding.param.empty() && (rule.event == Event::kAdded || rule.event == Event::kRemoved))
    return key += last_part(finding.symbol);
  // A type that many definitions share goes by another name in each.
  if (!rule.is_about_definition() || rule.event != Event::kChanged) key += finding.param;
  // Positions differ from one list to the next.
  if (rule.is(Subject::kParam, Event::kChanged) && !finding.param.empty() && finding.before &&
      finding.after && finding.before->find_first_not_of("0123456789") == std::string::npos)
    return key;
  return fmt::format("{}\n{}\n{}", key, finding.before.value_or(""), finding.after.value_or(""));
}

// The same member of classes with one base.
void join_siblings(Grouping& grouping, const Members& members) {
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> firsts;
  for (const std::size_t member : members) {
    const Kinship& kinship = grouping.kinship[member];
    // The last of a lineage may be the base of every class.
    if (!kinship.is_member || kinship.lineage == nullptr || kinship.lineage->size() < 3) continue;
    const std::string_view name = last_part(grouping.findings[member].symbol);
    grouping.sets.unite(member, firsts.try_emplace({(*kinship.lineage)[1], name}, member).first->second);
  }
}

void join_equal_edits(Grouping& grouping) {
  const std::unordered_map<std::size_t, std::string> runs = join_runs(grouping);
  std::unordered_map<std::string, Members> families;
  for (std::size_t i = 0; i < grouping.findings.size(); ++i) {
    if (!grouping.leads(i) || grouping.findings[i].severity == Severity::kDocs) continue;
    const auto run = runs.find(i);
    families[edit_key(grouping.findings[i]) + (run != runs.end() ? run->second : "")].push_back(i);
  }
  for (const auto& [key, members] : families) {
    if (members.size() >= kLeastFamily) {
      join_all(grouping, members);
    } else if (members.size() > 1) {
      join_siblings(grouping, members);
    }
  }
}

void join_sweeps(Grouping& grouping) {
  std::map<std::tuple<std::string_view, Severity, bool>, Members> kinds;
  std::size_t entries = 0;
  for (std::size_t i = 0; i < grouping.findings.size(); ++i) {
    if (!grouping.leads(i)) continue;
    ++entries;
    const Finding& finding = grouping.findings[i];
    const bool has_other_name = !finding.alias_of.empty() || !finding.replacement.empty();
    // What is lost for good is read, and accepted, one by one.
    if (finding.severity == Severity::kBreaking && finding.rule->event == Event::kRemoved && !has_other_name)
      continue;
    kinds[{finding.kind(), finding.severity, has_other_name}].push_back(i);
  }
  const auto is_sweep = [&](const auto& kind) {
    const Members& members = kind.second;
    const Finding& any = grouping.findings[members.front()];
    const bool is_new_name =
        any.rule->event == Event::kAdded && any.param.empty() && !any.after && any.alias_of.empty();
    return members.size() >= kLeastSweep &&
           100 * members.size() >= (is_new_name ? kNewNamesPercent : kSweepPercent) * entries;
  };
  // Each sweep leaves fewer entries, among which another may stand out.
  for (auto sweep = std::ranges::find_if(kinds, is_sweep); sweep != kinds.end();
       sweep = std::ranges::find_if(kinds, is_sweep)) {
    join_all(grouping, sweep->second);
    entries -= sweep->second.size() - 1;
    kinds.erase(sweep);
  }
}

}  // namespace

void join_families(Grouping& grouping) {
  join_equal_edits(grouping);
  if (grouping.findings.size() >= kLeastSweep) join_sweeps(grouping);
}

}  // namespace gitapi::fold
