#include "gitapi/model/filter.h"

#include <algorithm>

#include "gitapi/model/groups.h"
#include "gitapi/model/text.h"

namespace gitapi {
namespace {

bool symbol_matches(const std::string& pattern, const std::string& symbol) {
  return !symbol.empty() && (glob_matches(pattern, symbol) || is_within(symbol, pattern));
}

bool wants(const Filter& filter, const std::vector<SymbolPattern>& symbols, const Naming& naming,
           const Finding& finding, const Occurrence& place) {
  const auto any = [](const auto& patterns, const auto& matches) {
    return patterns.empty() || std::ranges::any_of(patterns, matches);
  };
  return finding.severity >= filter.least_severity.value_or(Severity::kDocs) &&
         (!filter.stable_only || place.stability == Stability::kStable) &&
         any(filter.surfaces,
             [&](const std::string& typed) { return surface_matches(naming, typed, place.surface); }) &&
         any(filter.kinds, [&](const std::string& kind) { return kind_matches(kind, finding.kind()); }) &&
         any(symbols, [&](const SymbolPattern& pattern) {
           return pattern.matches(place.symbol, place.surface) ||
                  pattern.matches(place.from, place.surface) ||
                  (carries_members(finding) && pattern.lies_in(place));
         });
}

}  // namespace

bool kind_matches(const std::string& pattern, std::string_view kind) {
  return is_within(kind, pattern) || glob_matches(pattern, std::string(kind));
}

bool surface_matches(const Naming& naming, const std::string& typed, std::string_view surface) {
  const std::string name = read_surface(naming, typed);
  return is_within(surface, name, '/') || last_part(surface, '/') == name;
}

SymbolPattern::SymbolPattern(const Naming& naming, const std::string& typed)
    : typed_(typed), read_(read_name(naming, typed)) {}

bool SymbolPattern::matches(const std::string& symbol, std::string_view surface) const {
  return (symbol_matches(read_.name, symbol) && read_.reaches(surface)) ||
         (typed_ != read_.name && symbol_matches(typed_, symbol));
}

bool SymbolPattern::lies_in(const Occurrence& place) const {
  return read_.reaches(place.surface) &&
         (is_within(read_.name, place.symbol) || (!place.from.empty() && is_within(read_.name, place.from)));
}

bool carries_members(const Finding& finding) {
  const RuleInfo& rule = *finding.rule;
  return rule.is(Subject::kClass, Event::kAdded) || rule.is(Subject::kClass, Event::kRemoved) ||
         rule.is(Subject::kSymbol, Event::kRenamed);
}

void apply_filter(const Filter& filter, Review& review) {
  if (filter.empty()) return;
  std::vector<SymbolPattern> symbols;
  symbols.reserve(filter.symbols.size());
  for (const std::string& typed : filter.symbols) symbols.emplace_back(review.naming, typed);
  keep_occurrences(review, [&](const Finding& finding, const Occurrence& place) {
    return wants(filter, symbols, review.naming, finding, place);
  });
}

void take_signatures(Finding& finding, const Edit& own) {
  finding.witness = own.witness;
  finding.signature_before = own.signature_before;
  finding.signature_after = own.signature_after;
}

void keep_occurrences(Review& review, const std::function<bool(const Finding&, const Occurrence&)>& keep) {
  for (Finding& finding : review.findings) {
    const auto dropped =
        std::erase_if(finding.occurrences, [&](const Occurrence& place) { return !keep(finding, place); });
    if (dropped == 0 || finding.occurrences.empty()) continue;
    if (const auto& own = finding.occurrences.front().edit) take_signatures(finding, *own);
    derive_from_occurrences(finding);
  }
  std::erase_if(review.findings, [](const Finding& finding) { return finding.occurrences.empty(); });
  elect_leaders(review.findings);
}

}  // namespace gitapi
