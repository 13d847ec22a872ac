#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdint>

#include "gitapi/model/review.h"
#include "gitapi/model/text.h"

namespace gitapi {
namespace {

std::string_view text_of(const std::optional<std::string>& value) {
  return value ? std::string_view(*value) : std::string_view();
}

// An empty default is a value too, and must be visible in a sentence.
std::string_view shown(const std::optional<std::string>& value) {
  if (!value) return "none";
  return value->empty() ? std::string_view("''") : std::string_view(*value);
}

std::string_view filling(std::string_view hole, const Finding& finding) {
  if (hole == "owner") return parent_of(finding.symbol);
  if (hole == "from") return finding.from;
  if (hole == "replacement") return finding.replacement.empty() ? std::string_view() : finding.replacement[0];
  if (hole == "evidence") return finding.evidence.empty() ? std::string_view() : finding.evidence[0];
  if (hole == "param") return finding.param;
  if (hole == "before") return shown(finding.before);
  if (hole == "after") return shown(finding.after);
  const std::string& declaration = finding.occurrences.front().shown;
  return hole == "shown" && !declaration.empty() ? declaration : finding.symbol;
}

std::string message_of(const Finding& finding) {
  std::string text = finding.headline;
  // A symbol that opens the sentence keeps its case.
  if (!text.empty() && !finding.headline_pattern().starts_with('{')) {
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  }
  const std::string_view impact = finding.impact.empty() ? finding.rule->impact : finding.impact;
  if (!impact.empty()) (text += "; ") += impact;
  return text;
}

}  // namespace

std::string fingerprint_of(const Edit& edit, const Occurrence& place) {
  // 64-bit FNV-1a, each part closed by a zero byte.
  std::uint64_t hash = 0xcbf29ce484222325;
  constexpr std::uint64_t kPrime = 0x100000001b3;
  for (const std::string_view part :
       {edit.kind(), std::string_view(place.symbol), std::string_view(place.from),
        std::string_view(edit.param), text_of(edit.before), text_of(edit.after)}) {
    for (const char byte : part) hash = (hash ^ static_cast<unsigned char>(byte)) * kPrime;
    hash *= kPrime;
  }
  for (const char byte : edit.overload) hash = (hash ^ static_cast<unsigned char>(byte)) * kPrime;
  return fmt::format("{:016x}", hash);
}

std::string fill_holes(std::string_view pattern, const Finding& finding,
                       std::string (*write_signature)(const SpelledSignature&)) {
  std::string text;
  std::string_view rest = pattern;
  for (auto open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
    const auto close = rest.find('}', open);
    text += rest.substr(0, open);
    const std::string_view hole = rest.substr(open + 1, close - open - 1);
    if (hole == "signature") {
      text += write_signature != nullptr ? write_signature(finding.signature()) : finding.signature().text();
    } else {
      text += filling(hole, finding);
    }
    rest.remove_prefix(close + 1);
  }
  return text += rest;
}

void derive_from_occurrences(Finding& finding) {
  const Occurrence& first = finding.occurrences.front();
  finding.symbol = first.symbol;
  finding.from = first.from;
  if (finding.fingerprint.empty()) finding.fingerprint = fingerprint_of(finding, first);
  finding.stability = Stability::kInternal;
  finding.merge_only = false;
  finding.surfaces.clear();
  for (const Occurrence& place : finding.occurrences) {
    finding.stability = std::max(finding.stability, place.stability);
    finding.merge_only |= place.merge_only;
    if (std::ranges::find(finding.surfaces, place.surface) == finding.surfaces.end()) {
      finding.surfaces.push_back(place.surface);
    }
  }
  std::ranges::sort(finding.surfaces);
  finding.headline = fill_holes(finding.headline_pattern(), finding);
  finding.aside.clear();
  finding.message = message_of(finding);
}

}  // namespace gitapi
