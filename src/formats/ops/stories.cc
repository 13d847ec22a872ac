#include "formats/ops/stories.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "formats/ops/op.h"
#include "formats/ops/rules/rules.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::ops {
namespace {

// For each finding about an op, its functions below the root package, such as "math.clip".
using Wrappers = std::vector<std::vector<std::string>>;

std::vector<std::string> wrappers_of(const Finding& finding) {
  std::vector<std::string> names = {python_name(finding.story)};
  if (!finding.from.empty()) names.push_back(python_name(finding.from));
  if (finding.rule->subject == Subject::kBinding) names.push_back(python_name(endpoint_in(finding)));
  return names;
}

std::string_view below_root(std::string_view symbol) { return symbol.substr(symbol.find('.') + 1); }

void tell_wrappers_with_ops(std::span<Finding> findings, const Wrappers& wrappers) {
  std::map<std::string_view, std::string_view> op_by_endpoint;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (findings[i].severity == Severity::kDocs) continue;
    for (const std::string& wrapper : wrappers[i]) op_by_endpoint.emplace(wrapper, findings[i].story);
  }
  for (Finding& finding : findings) {
    if (finding.signature().empty()) continue;
    for (auto place = finding.occurrences.begin();
         place != finding.occurrences.end() && finding.story.empty(); ++place) {
      const std::string_view name = below_root(place->symbol);
      auto found = op_by_endpoint.find(name);
      // A new op's endpoints have no findings, so its wrapper is known by name, in any first-level module.
      if (found == op_by_endpoint.end() && finding.rule->subject == Subject::kFunction &&
          std::ranges::count(name, '.') == 1) {
        found = op_by_endpoint.find(last_part(name));
      }
      if (found != op_by_endpoint.end()) finding.story = found->second;
    }
  }
}

void join_generated_wrappers(std::span<const Finding> findings, std::vector<Consequence>& consequences) {
  using Key = std::tuple<std::string_view, Event, std::string_view>;
  const auto key = [](const Finding& finding) {
    return Key(finding.story, finding.rule->event, finding.param);
  };
  std::map<Key, std::size_t> of_ops;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const RuleInfo& rule = *findings[i].rule;
    if (rule.is_about_definition() && rule.subject != Subject::kBinding && rule.severity != Severity::kDocs)
      of_ops.try_emplace(key(findings[i]), i);
  }
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const auto cause = of_ops.find(key(findings[i]));
    if (cause != of_ops.end() && findings[cause->second].severity >= findings[i].severity &&
        std::ranges::all_of(findings[i].occurrences, &Occurrence::generated))
      consequences.push_back({i, cause->second});
  }
}

bool hides_op(const Finding& finding) {
  return finding.severity == Severity::kRisky &&
         (finding.rule->is(Subject::kDefinition, Event::kVisibilityChanged) ||
          finding.rule->is(Subject::kBinding, Event::kRemoved));
}

// Hiding an op from a language is how its function comes to be lost.
void join_lost_wrappers(std::span<const Finding> findings, const Wrappers& wrappers,
                        std::vector<Consequence>& consequences) {
  if (std::ranges::none_of(findings, hides_op)) return;
  std::map<std::string_view, std::size_t> lost;  // by the name below the root package, and by the last
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const RuleInfo& rule = *findings[i].rule;
    if (!rule.is(Subject::kFunction, Event::kRemoved) && !rule.is(Subject::kSymbol, Event::kRenamed))
      continue;
    for (const Occurrence& place : findings[i].occurrences) {
      const std::string_view name = place.from.empty() ? place.symbol : place.from;
      lost.try_emplace(below_root(name), i);
      lost.try_emplace(last_part(name), i);
    }
  }
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (!hides_op(findings[i])) continue;
    for (const std::string& wrapper : wrappers[i]) {
      if (const auto loss = lost.find(wrapper); loss != lost.end()) consequences.push_back({i, loss->second});
    }
  }
}

}  // namespace

std::vector<Consequence> relate_to_ops(std::span<Finding> findings, std::span<const Kinship> kinship) {
  Wrappers wrappers(findings.size());
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (kinship[i].relate == relate_to_ops) wrappers[i] = wrappers_of(findings[i]);
  }
  tell_wrappers_with_ops(findings, wrappers);
  std::vector<Consequence> consequences;
  join_generated_wrappers(findings, consequences);
  join_lost_wrappers(findings, wrappers, consequences);
  return consequences;
}

}  // namespace gitapi::formats::ops
