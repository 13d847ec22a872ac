// The pull request comment: the verdict and the breaks, then the rest folded away.
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "gitapi/report/compared.h"
#include "gitapi/report/links.h"
#include "report/alerts.h"
#include "report/groups.h"
#include "report/markdown/escape.h"
#include "report/markdown/finding.h"
#include "report/renderers.h"
#include "report/tally.h"

namespace gitapi::report {
namespace {

constexpr std::size_t kRoomForLeftOut = 200;
constexpr std::size_t kLongestTitle = 200;
constexpr std::size_t kLongestNote = 500;

struct Passage {
  std::string opening;
  std::vector<std::string> items;
  std::string closing = "\n";
  bool holds_findings = true;
};

std::string heading_of(const Review& review, const Options& options) {
  std::string title = "API changes";
  if (review.verdict) {
    title = verdict_title(*review.verdict);
  } else if (review.commit) {
    title = fmt::format("{} {}", markdown_code(review.commit->id.short_hex()),
                        markdown_text(clipped(review.commit->subject, kLongestTitle)));
  }
  const Summary summary = summarize(review);
  std::string lead = review.verdict ? markdown_text(verdict_reason(review, *review.verdict)) : "";
  if (!review.findings.empty()) {
    lead += fmt::format("{}In all: {}.", lead.empty() ? "" : " ", counts_of(summary));
  } else if (lead.empty()) {
    lead = !review.has_api    ? kNoApiFiles
           : options.filtered ? "No findings match the filters."
                              : "No findings.";
  }
  if (!review.verdict && !summary.complete) lead += " Some API files could not be read.";
  return fmt::format("### {}\n\n{}\n\n", title, lead);
}

// What follows the failing findings.
std::string help_with_failure(const Review& review) {
  if (!review.verdict || review.verdict->outcome != Outcome::kFailed) return "";
  const Verdict& verdict = *review.verdict;
  std::string text;
  for (const std::string& note : verdict_notes(review, verdict))
    text += markdown_text(clipped(note, kLongestNote)) + "\n\n";
  if (!verdict.version.empty()) return text;
  text += fmt::format("If this is intended, run {}, and {}.", markdown_code(accept_command(verdict)),
                      verdict.gate.accepts_from_change ? "commit `.gitapi.toml` with this change"
                                                       : "merge `.gitapi.toml` into the base branch first");
  if (!verdict.gate.label.empty()) {
    text += fmt::format(" Or a maintainer can add the label {}.",
                        markdown_code(clipped(verdict.gate.label, kLongestTitle)));
  }
  return text + "\n\n";
}

Passage folded(std::string_view summary, std::vector<std::string> items) {
  return {fmt::format("<details>\n<summary>{}</summary>\n\n", summary), std::move(items), "\n</details>\n\n"};
}

// In the order in which they get room.
std::vector<Passage> passages_of(const Review& review, const Options& options) {
  Passage unreadable{.opening = "#### Unreadable files\n\n", .holds_findings = false};
  std::vector<std::string> warnings;
  for (const Diagnostic& diagnostic : review.diagnostics) {
    const bool is_error = diagnostic.level == Diagnostic::Level::kError;
    (is_error ? unreadable.items : warnings).push_back(markdown_item(diagnostic, options));
  }

  Passage own{.opening = "#### Accepted by this change itself\n\n"};
  Passage failing{.closing = "\n" + help_with_failure(review)};
  Passage breaks{.opening = review.verdict ? "#### Breaks that pass\n\n" : ""};
  Passage unreleased{.opening = "#### Unreleased breaks, which pass\n\n"};
  std::map<Severity, std::vector<std::string>> rest;
  const Groups groups(review);
  for (const Finding* finding : groups.leaders()) {
    const bool fails_gate = review.verdict && fails(review.verdict->gate, *finding);
    const bool in_full =
        fails_gate || finding->accepted_by_change || finding->severity == Severity::kBreaking;
    std::vector<std::string>& items = fails_gate                    ? failing.items
                                      : finding->accepted_by_change ? own.items
                                      : finding->unreleased         ? unreleased.items
                                      : in_full                     ? breaks.items
                                                                    : rest[finding->severity];
    items.push_back(markdown_item(*finding, groups.members_of(*finding), options, in_full));
  }
  if (!unreadable.items.empty() || !own.items.empty()) failing.opening = "#### Failing\n\n";

  std::vector<Passage> passages;
  for (Passage* passage : {&own, &unreadable, &failing, &breaks, &unreleased})
    passages.push_back(std::move(*passage));
  for (const Severity severity : kSeverities) {
    const std::string summary = counted(rest[severity].size(), fmt::format("{} change", name_of(severity)));
    passages.push_back(folded(summary, std::move(rest[severity])));
  }
  const std::string summary = counted(warnings.size(), "warning");
  passages.push_back(folded(summary, std::move(warnings)));
  passages.back().holds_findings = false;
  return passages;
}

// Without findings it names no commit, so that later pushes leave such a comment alone.
std::string footer_of(const Review& review) {
  if (review.findings.empty() || review.commit || !review.base || !review.head) return "";
  return fmt::format("<sub>gitapi compared `{}` with `{}`.</sub>\n", review.base->short_hex(),
                     review.head->short_hex());
}

// Where no CI job has named the forge, the remote's page.
Options with_links(Options options, const Review& review) {
  if (options.web_url.empty() || !options.files_url_before.empty()) return options;
  if (review.base) options.files_url_before = files_url(options, *review.base);
  if (review.head) options.files_url_after = files_url(options, *review.head);
  return options;
}

std::string left_out_note(std::size_t findings, std::size_t diagnostics) {
  if (findings + diagnostics == 0) return "";
  std::string what = findings > 0 ? counted(findings, "finding") : "";
  if (diagnostics > 0) what += (what.empty() ? "" : " and ") + counted(diagnostics, "file message");
  return fmt::format("**{} left out** to fit the size limit; `gitapi check` lists them all.\n\n", what);
}

}  // namespace

std::string render_markdown(const Review& review, const Options& options) {
  const std::size_t limit =
      options.most_bytes > 0 ? options.most_bytes : std::numeric_limits<std::size_t>::max();
  const std::string footer = footer_of(review);
  std::string text = heading_of(review, options);
  std::size_t findings_left = 0;
  std::size_t diagnostics_left = 0;
  for (const Passage& passage : passages_of(review, with_links(options, review))) {
    const std::size_t fixed =
        passage.opening.size() + passage.closing.size() + kRoomForLeftOut + footer.size();
    std::string items;
    for (const std::string& item : passage.items) {
      // Once one is left out so are the rest, or a small addition would show where a break did not.
      if (findings_left + diagnostics_left == 0 &&
          text.size() + fixed + items.size() + item.size() <= limit) {
        items += item;
      } else {
        ++(passage.holds_findings ? findings_left : diagnostics_left);
      }
    }
    if (!items.empty()) text += passage.opening + items + passage.closing;
  }
  text += left_out_note(findings_left, diagnostics_left) + footer;
  if (text.ends_with("\n\n")) text.pop_back();
  return text;
}

}  // namespace gitapi::report
