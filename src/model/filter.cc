#include "gitapi/model/filter.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi {
namespace {

constexpr std::string_view kPackage = "tensorflow.";
constexpr std::string_view kShortPackage = "tf.";

bool symbol_matches(const std::string& pattern, const std::string& symbol) {
  return !symbol.empty() && (glob_matches(pattern, symbol) || is_within(symbol, pattern));
}

bool wants(const Filter& filter, const Finding& finding, const Occurrence& place) {
  const auto any = [](const std::vector<std::string>& patterns, const auto& matches) {
    return patterns.empty() || std::ranges::any_of(patterns, matches);
  };
  return finding.severity >= filter.least_severity.value_or(Severity::kDocs) &&
         (!filter.stable_only || place.stability == Stability::kStable) &&
         any(filter.surfaces, [&](const std::string& surface) { return surface == place.surface; }) &&
         any(filter.kinds, [&](const std::string& kind) { return kind_matches(kind, finding.kind()); }) &&
         any(filter.symbols, [&](const std::string& typed) {
           const std::string pattern = full_name(typed);
           return symbol_matches(pattern, place.symbol) || symbol_matches(pattern, place.from);
         });
}

std::string short_name(std::string_view symbol) {
  if (!symbol.starts_with(kPackage)) return std::string(symbol);
  return std::string(kShortPackage).append(symbol.substr(kPackage.size()));
}

// A witness is a call on the finding's symbol, so it follows where another occurrence comes first.
// It opens with the symbol, or with its class: "tf.C(x)", "tf.C(...).method(x)".
void retarget_witness(std::string& witness, std::string_view old_symbol, std::string_view new_symbol) {
  if (witness.empty()) return;
  const auto open = witness.find('(');
  const bool names_symbol = witness.substr(0, open) == short_name(old_symbol);
  witness.replace(0, open, short_name(names_symbol ? new_symbol : parent_of(new_symbol)));
}

}  // namespace

bool kind_matches(const std::string& pattern, std::string_view kind) {
  return is_within(kind, pattern) || glob_matches(pattern, std::string(kind));
}

std::string full_name(const std::string& typed) {
  return typed.starts_with(kShortPackage) ? std::string(kPackage) + typed.substr(kShortPackage.size())
                                          : typed;
}

void apply_filter(const Filter& filter, Review& review) {
  if (filter.empty()) return;
  keep_occurrences(
      review, [&](const Finding& finding, const Occurrence& place) { return wants(filter, finding, place); });
}

void keep_occurrences(Review& review, const std::function<bool(const Finding&, const Occurrence&)>& keep) {
  for (Finding& finding : review.findings) {
    const auto dropped =
        std::erase_if(finding.occurrences, [&](const Occurrence& place) { return !keep(finding, place); });
    if (dropped == 0 || finding.occurrences.empty()) continue;
    retarget_witness(finding.witness, finding.symbol, finding.occurrences.front().symbol);
    derive_from_occurrences(finding);
  }
  std::erase_if(review.findings, [](const Finding& finding) { return finding.occurrences.empty(); });
}

}  // namespace gitapi
