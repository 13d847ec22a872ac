#include "report/notes/sections.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace gitapi::report {
namespace {

struct SectionInfo {
  std::string_view name;
  std::string_view title;
};

const std::array<SectionInfo, 8> kSections = {
    {{"breaking", "Breaking changes"},
     {"experimental", "Breaking changes to experimental and internal APIs"},
     {"renamed", "Renames"},
     {"deprecated", "Deprecations"},
     {"defaults", "Changed defaults"},
     {"risky", "Other changes to check"},
     {"added", "Additions"},
     {definitions_name(), definitions_title()}}};

// Only stable breaks ask for a major release, so a reader needs to know how many are.
std::string counts_with_stability(const Review& review) {
  Summary others = summarize(review);
  const int breaks = std::exchange(others.breaking, 0);
  const auto stable = std::ranges::count_if(review.findings, [](const Finding& finding) {
    return finding.severity == Severity::kBreaking && finding.stability == Stability::kStable;
  });
  if (stable == breaks) return counts_of(summarize(review));
  const std::string rest = counts_of(others);
  return fmt::format("{} breaking ({} in stable API){}{}", breaks,
                     stable == 0 ? "none" : std::to_string(stable), rest.empty() ? "" : ", ", rest);
}

std::string advice_sentence(const VersionAdvice& advice, bool about_the_listed) {
  if (!advice.announced_by.empty() && !advice.version.empty())
    return fmt::format("After {}, the suggested version is {}.", advice.announced_by, advice.version);
  const bool may_break = advice.before_1_0 && advice.bump == Bump::kMajor;
  return fmt::format("{} it a {} release{}{}.",
                     about_the_listed ? "That makes" : fmt::format("All changes since {} make", advice.since),
                     name_of(may_break ? Bump::kMinor : advice.bump),
                     may_break ? ", which may break before 1.0" : "",
                     advice.version.empty() ? ", but the next such version is already tagged"
                                            : ": the suggested version is " + advice.version);
}

}  // namespace

Section section_of(const Finding& finding) {
  const RuleInfo& rule = *finding.rule;
  if (rule.event == Event::kDeprecated) return Section::kDeprecated;
  if (is_about_definition(finding) || finding.occurrences.front().generated) return Section::kDefinitions;
  if (rule.is(Subject::kSymbol, Event::kRenamed)) return Section::kRenamed;
  if (finding.severity == Severity::kBreaking) {
    return finding.stability == Stability::kStable ? Section::kBreaking : Section::kExperimental;
  }
  if (rule.event == Event::kDefaultChanged) return Section::kDefaults;
  const bool adds = rule.event == Event::kAdded || rule.event == Event::kRelaxed;
  return adds && finding.severity == Severity::kCompatible ? Section::kAdded : Section::kRisky;
}

std::string_view name_of(Section section) { return kSections[static_cast<std::size_t>(section)].name; }
std::string_view title_of(Section section) { return kSections[static_cast<std::size_t>(section)].title; }

std::map<Section, Findings> by_section(const Review& review) {
  std::map<Section, Findings> sections;
  for (const Finding& finding : review.findings) sections[section_of(finding)].push_back(&finding);
  for (auto& [section, findings] : sections) std::ranges::stable_sort(findings, {}, &Finding::symbol);
  return sections;
}

std::string heading_of(const ReleaseNotes& notes) {
  return notes.name.empty() ? "Unreleased" : fmt::format("{} ({})", notes.name, notes.date);
}

std::string overview_of(const ReleaseNotes& notes, bool filtered) {
  const Summary summary = summarize(notes.review);
  const std::string since = notes.previous.empty() ? "in this first release" : "since " + notes.previous;
  std::string text;
  if (!notes.review.has_api) {
    text = "This release has no API files.";
  } else if (!notes.review.findings.empty()) {
    text = fmt::format("{}API changes {}: {}.", filtered ? "Matching " : "", since,
                       counts_with_stability(notes.review));
  } else {
    text = fmt::format("No {}API changes {}{}.", filtered ? "matching " : "",
                       summary.complete ? "" : "were found ", since);
  }
  if (notes.advice) {
    const bool about_the_listed =
        !filtered && notes.advice->since == notes.previous && notes.advice->bump == summary.bump;
    text += ' ' + advice_sentence(*notes.advice, about_the_listed);
  }
  if (!notes.uncompared.empty()) {
    text += fmt::format(
        " {} has no API files for {}, which could not be compared: what is listed as new there may be "
        "older, and breaks are not listed.",
        notes.previous, list_of(notes.uncompared, 3));
  }
  if (!summary.complete) text += " Some API files could not be read, so these notes are incomplete.";
  return text;
}

}  // namespace gitapi::report
