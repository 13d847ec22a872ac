#include "report/alerts.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "gitapi/model/presence.h"
#include "gitapi/model/text.h"
#include "gitapi/report/compared.h"
#include "report/wording.h"

namespace gitapi::report {
namespace {

std::string reason_to_pass(const Review& review, const Gate& gate) {
  const auto count = [&](auto test) { return entries_where(review, test).size(); };
  const std::size_t accepted = count([](const Finding& finding) { return finding.accepted.has_value(); });
  const std::size_t unstable = count([&](const Finding& finding) {
    return finding.severity == Severity::kBreaking && finding.stability < gate.stability && !finding.accepted;
  });
  const std::size_t breaks =
      count([](const Finding& finding) { return finding.severity == Severity::kBreaking; });

  std::vector<std::string> sentences;
  if (accepted > 0) sentences.push_back(counted(accepted, "finding is", "findings are") + " accepted.");
  if (unstable > 0) {
    sentences.push_back(counted(unstable, "break is", "breaks are") + " outside the stable API.");
  }
  if (breaks > 0 && !gate.fail_on) sentences.emplace_back("The policy never fails.");
  if (!summarize(review).complete) {
    sentences.emplace_back("A file that was unreadable before this change could not be compared.");
  }
  if (!sentences.empty() || std::ranges::any_of(review.findings, &Finding::unreleased))
    return join(sentences, " ");
  return review.findings.empty() ? "The API is unchanged." : "No finding is breaking.";
}

std::string reason_to_fail(const Review& review, const Gate& gate) {
  const std::size_t count =
      entries_where(review, [&](const Finding& finding) { return fails(gate, finding); }).size();
  const bool goes_blind = std::ranges::any_of(review.findings, [&](const Finding& finding) {
    return ends_tracking(*finding.rule) && fails(gate, finding);
  });
  if (gate.fail_on == Severity::kBreaking && gate.stability == Stability::kStable && !goes_blind)
    return counted(count, "change breaks", "changes break") + " the stable API.";
  return counted(count, "finding fails", "findings fail") + " the policy.";
}

std::string reason_for_version(const Verdict& verdict) {
  if (verdict.release.empty()) return fmt::format("No release comes before {}.", verdict.version);
  if (verdict.outcome == Outcome::kIncomplete)
    return fmt::format("Not all that changed since {} can be seen.", verdict.release);
  if (verdict.outcome == Outcome::kPassed)
    return fmt::format("{} is a large enough step from {}.", verdict.version, verdict.release);
  return fmt::format("{} is too small a step from {}; the changes ask for {}.", verdict.version,
                     verdict.release, verdict.least_version);
}

}  // namespace

const Gate& gate_of(const Review& review) {
  static const Gate kDefault;
  return review.verdict ? review.verdict->gate : kDefault;
}

Alarm alarm_of(const Review& review, const Finding& finding) {
  if (fails(gate_of(review), finding)) return Alarm::kError;
  return finding.severity >= Severity::kRisky && !finding.accepted && !finding.unreleased ? Alarm::kWarning
                                                                                          : Alarm::kNote;
}

Alarm alarm_of(const Diagnostic& diagnostic) {
  const bool blocks = diagnostic.level == Diagnostic::Level::kError && diagnostic.side == Side::kAfter;
  return blocks ? Alarm::kError : Alarm::kWarning;
}

std::vector<std::string> lines_of(const Finding& finding) {
  std::vector<std::string> lines = {finding.message + "."};
  if (finding.witness) lines.push_back(fmt::format("This call breaks: {}.", finding.witness_text()));
  if (!finding.replacement.empty())
    lines.push_back(fmt::format("Try {}.", join(finding.replacement, " or ")));
  if (std::vector<std::string> others = other_names(finding); !others.empty()) {
    lines.push_back(fmt::format("Also in {}.", list_of(std::move(others), 3)));
  }
  if (finding.stability != Stability::kStable) {
    lines.push_back(fmt::format("This API is {}.", name_of(finding.stability)));
  }
  if (finding.unreleased) lines.emplace_back("It breaks nothing that the latest release has, so it passes.");
  if (finding.accepted) lines.push_back("Accepted: " + *finding.accepted);
  return lines;
}

std::string sentence_of(const Diagnostic& diagnostic) {
  const bool before = diagnostic.side == Side::kBefore;
  if (diagnostic.level == Diagnostic::Level::kWarning)
    return (before ? "In the old version: " : "") + diagnostic.message;
  return fmt::format("Cannot read {}: {}", before ? "the old version" : "this file", diagnostic.message);
}

std::string verdict_title(const Verdict& verdict) {
  return fmt::format("API check {}", name_of(verdict.outcome));
}

std::string verdict_reason(const Review& review, const Verdict& verdict) {
  if (!verdict.version.empty() && review.has_api) return reason_for_version(verdict);
  if (verdict.outcome == Outcome::kPassed) return reason_to_pass(review, verdict.gate);
  if (!review.has_api) return kNoApiFiles;
  if (verdict.outcome == Outcome::kIncomplete)
    return "An API file cannot be read, so a break could go unseen.";
  return reason_to_fail(review, verdict.gate);
}

std::vector<std::string> verdict_notes(const Review& review, const Verdict& verdict) {
  std::vector<std::string> notes = verdict.notes;
  if (!verdict.why_no_release.empty())
    notes.push_back(fmt::format("Judged without the baseline: {}.", verdict.why_no_release));
  if (verdict.baseline_would_pass) {
    notes.push_back(
        fmt::format("This breaks nothing in {}, so it would pass with baseline = \"release\" under [gate].",
                    verdict.release));
  }
  if (const std::size_t count = entries_where(review, &Finding::unreleased).size(); count > 0) {
    notes.push_back(fmt::format("{} nothing in {}.",
                                counted(count, "unreleased change passes, since it breaks",
                                        "unreleased changes pass, since they break"),
                                verdict.release));
  }
  return notes;
}

std::string accept_command(const Verdict& verdict) {
  return fmt::format("gitapi accept {}--reason \"...\"", verdict.accept_arguments);
}

std::string compared_sides(const Review& review) {
  std::vector<std::string> bases = {review.base ? review.base->short_hex() : "an empty tree"};
  if (review.verdict) {
    for (const ObjectId& base : review.verdict->further_bases) bases.push_back(base.short_hex());
  }
  return fmt::format("{} with {}", join(bases, " and "),
                     review.head ? review.head->short_hex() : "the index");
}

std::vector<const Finding*> entries_where(const Review& review,
                                          const std::function<bool(const Finding&)>& test) {
  std::vector<const Finding*> found;
  std::unordered_set<std::string_view> fingerprints;
  for (const Finding& finding : review.findings) {
    if (!test(finding)) continue;
    found.push_back(&finding);
    fingerprints.insert(finding.fingerprint);
  }
  std::erase_if(found, [&](const Finding* finding) { return fingerprints.contains(finding->part_of); });
  return found;
}

std::string clipped(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  while (most > 0 && (static_cast<unsigned char>(text[most]) & 0xc0) == 0x80) --most;
  return fmt::format("{}…", text.substr(0, most));
}

}  // namespace gitapi::report
