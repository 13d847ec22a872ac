#include "gitapi/releases/credits.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gitapi/model/text.h"

namespace gitapi::releases {
namespace {

// From the same change in the same place, down to a change that could have led to it.
enum class Likeness { kSamePlace, kSameEdit, kSameThing, kSameOwner };
constexpr std::array kLikenesses = {Likeness::kSamePlace, Likeness::kSameEdit, Likeness::kSameThing,
                                    Likeness::kSameOwner};

bool names_a_symbol(const Finding& finding) {
  return finding.rule->subject <= Subject::kAttribute || finding.rule->subject == Subject::kDefinition;
}

bool changes_existence(const Finding& finding) {
  return is_addition(finding) || is_removal(finding) || is_rename(finding);
}

std::string existence_clue(std::string_view symbol) { return fmt::format("exists {}", symbol); }
std::string class_clue(std::string_view symbol) { return fmt::format("class {}", symbol); }

std::string clue(Likeness likeness, const Finding& finding, const Occurrence& place) {
  const RuleInfo& rule = *finding.rule;
  const std::string part =
      rule.is_about_one_of_many() ? finding.after.value_or(finding.before.value_or("")) : finding.param;
  switch (likeness) {
    case Likeness::kSamePlace:
      return fmt::format("{} {} {} on {}", finding.kind(), place.symbol, part, place.surface);
    case Likeness::kSameEdit:
      return fmt::format("{} {} {}", finding.kind(), place.symbol, part);
    case Likeness::kSameThing:
      if (changes_existence(finding)) return existence_clue(place.symbol);
      return fmt::format("{} {} {}", rule.subject == Subject::kDefinition ? rule.kind : name_of(rule.subject),
                         place.symbol, part);
    case Likeness::kSameOwner:
      // A parameter may have changed while the signature was hidden.
      if (rule.is_about_parameters()) return fmt::format("parameters {}", place.symbol);
      return class_clue(parent_of(place.symbol));
  }
  return {};
}

std::vector<std::string> clues_left(const Finding& finding, const Occurrence& place) {
  std::vector<std::string> clues = {clue(Likeness::kSamePlace, finding, place),
                                    clue(Likeness::kSameEdit, finding, place),
                                    clue(Likeness::kSameThing, finding, place)};
  if (finding.rule->is_about_parameters()) clues.push_back(clue(Likeness::kSameOwner, finding, place));
  if (is_rename(finding)) clues.push_back(existence_clue(place.from));
  // A class that went and came back may have other members.
  if (finding.rule->is(Subject::kClass, Event::kAdded)) clues.push_back(class_clue(place.symbol));
  return clues;
}

}  // namespace

bool is_addition(const Finding& finding) {
  return names_a_symbol(finding) && finding.rule->event == Event::kAdded;
}
bool is_removal(const Finding& finding) {
  return names_a_symbol(finding) && finding.rule->event == Event::kRemoved;
}
bool is_rename(const Finding& finding) {
  return finding.rule->is(Subject::kSymbol, Event::kRenamed) ||
         finding.rule->is(Subject::kDefinition, Event::kRenamed);
}

void Credits::offer(const Review& review) {
  if (!review.commit) return;
  const auto commit = std::make_shared<const CommitInfo>(*review.commit);
  for (const Finding& finding : review.findings) {
    for (const Occurrence& place : finding.occurrences) {
      for (std::string& left : clues_left(finding, place)) by_clue_.try_emplace(std::move(left), commit);
    }
  }
}

std::shared_ptr<const CommitInfo> Credits::credit_for(const Finding& finding) const {
  for (const Likeness likeness : kLikenesses) {
    for (const Occurrence& place : finding.occurrences) {
      const auto found = by_clue_.find(clue(likeness, finding, place));
      if (found != by_clue_.end()) return found->second;
    }
  }
  return nullptr;
}

}  // namespace gitapi::releases
