#include "report/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "gitapi/model/text.h"

namespace gitapi::report {

Findings findings_of(const Review& review) {
  Findings findings;
  findings.reserve(review.findings.size());
  for (const Finding& finding : review.findings) findings.push_back(&finding);
  return findings;
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  if (count == 1) return fmt::format("1 {}", one);
  return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
}

std::string counts_of(const Summary& summary) {
  std::vector<std::string> counts;
  for (const auto& [count, severity] :
       {std::pair(summary.breaking, Severity::kBreaking), std::pair(summary.risky, Severity::kRisky),
        std::pair(summary.compatible, Severity::kCompatible), std::pair(summary.docs, Severity::kDocs)}) {
    if (count > 0) counts.push_back(fmt::format("{} {}", count, name_of(severity)));
  }
  return join(counts, ", ");
}

std::string total_of(const Review& review, bool filtered) {
  const Summary summary = summarize(review);
  std::string counts = counts_of(summary);
  if (!summary.complete)
    return (counts.empty() ? "no findings" : counts) + "; some API files could not be read";
  if (!counts.empty()) return counts;
  return !review.has_api ? "no API files" : filtered ? "no matching API changes" : "no API changes";
}

std::string list_of(std::vector<std::string> names, std::size_t most) {
  if (names.size() <= most) return join(names, ", ");
  const std::size_t more = names.size() - most;
  names.resize(most);
  return fmt::format("{} and {} more", join(names, ", "), more);
}

std::vector<std::string> other_names(const Finding& finding) {
  std::set<std::pair<std::string_view, std::string_view>> reached;
  for (const Occurrence& place : finding.occurrences) reached.emplace(place.symbol, place.surface);
  // Whoever reads of lib.Shop.open knows of lib.impl.Shop.open, if a package above has the class too.
  const auto is_reexported = [&](const Occurrence& place) {
    const std::string_view module = module_of(finding, place);
    if (!is_within(parent_of(place.symbol), module) || parent_of(place.symbol) == module) return false;
    for (std::string_view above = parent_of(module); !above.empty(); above = parent_of(above)) {
      const std::string name = std::string(above).append(place.symbol, module.size());
      if (reached.contains({name, place.surface})) return true;
    }
    return false;
  };
  std::unordered_set<std::string_view> seen = {finding.symbol};
  std::vector<std::string> names;
  for (const Occurrence& place : finding.occurrences) {
    if (!seen.contains(place.symbol) && !is_reexported(place))
      names.emplace_back(*seen.insert(place.symbol).first);
  }
  return names;
}

std::string surfaces_text(const Finding& finding, bool in_full) {
  constexpr std::size_t kSurfacesTagged = 4;
  const std::vector<std::string>& all = finding.surfaces;
  // The folder that was compared has no name of its own, the usual one of `record` says nothing, and a
  // package's is in its symbols.
  if (all.size() == 1 && (all[0] == "." || all[0] == "golden" ||
                          (finding.occurrences[0].module.empty() && is_within(finding.symbol, all[0]))))
    return {};
  if (in_full || all.size() <= kSurfacesTagged + 1) return join(all, " ");
  return fmt::format("{} and {} more", join({all.begin(), all.begin() + kSurfacesTagged}, " "),
                     all.size() - kSurfacesTagged);
}

std::string_view doubt_of(const Finding& finding) {
  return finding.severity == Severity::kRisky ? finding.impact : std::string_view();
}

std::string other_places(const Finding& finding) {
  const std::vector<std::string> names = other_names(finding);
  if (names.empty()) return {};
  return names.size() == 1 ? "and " + names.front() : fmt::format("and {} more", names.size());
}

std::string merge_note(const Finding& finding) {
  if (std::ranges::all_of(finding.occurrences, &Occurrence::merge_only)) return "only in the merge";
  std::vector<std::string> surfaces = finding.surfaces;
  std::erase_if(surfaces, [&](const std::string& surface) {
    return std::ranges::none_of(finding.occurrences, [&](const Occurrence& place) {
      return place.merge_only && place.surface == surface;
    });
  });
  return (surfaces == finding.surfaces ? "in part" : join(surfaces, " ")) + " only in the merge";
}

std::string in_words(std::vector<std::string> items) {
  if (items.size() < 2) return join(items, "");
  const std::string last = items.back();
  items.pop_back();
  return fmt::format("{} and {}", join(items, ", "), last);
}

std::string affects_text(const Finding& finding) {
  constexpr std::size_t kTargetsNamed = 3;
  const std::string whom = in_words(finding.affects.names());
  return finding.targets.empty() ? whom
                                 : fmt::format("{} on {}", whom, list_of(finding.targets, kTargetsNamed));
}

bool differs_by_language(const Finding& finding) {
  return finding.rule->subject == Subject::kBinding || finding.rule->event == Event::kVisibilityChanged;
}

bool is_about_definition(const Finding& finding) {
  return finding.rule->is_about_definition() || finding.symbol == finding.story;
}

bool is_new_name(const Finding& finding) {
  return finding.rule->event == Event::kAdded && finding.rule->subject <= Subject::kAttribute;
}

std::string_view module_of(const Finding& finding, const Occurrence& place) {
  if (is_about_definition(finding)) return definitions_name();
  const std::string_view symbol = place.symbol;
  if (finding.rule->subject == Subject::kModule) return symbol;
  if (!place.module.empty()) return place.module;
  // Where the format names none, classes have capitals and modules do not.
  for (std::size_t at = 1; at < symbol.size(); ++at) {
    if (symbol[at - 1] == '.' && symbol[at] >= 'A' && symbol[at] <= 'Z') return symbol.substr(0, at - 1);
  }
  return parent_of(symbol).empty() ? symbol : parent_of(symbol);
}

}  // namespace gitapi::report
