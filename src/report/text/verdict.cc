#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "gitapi/report/compared.h"
#include "report/alerts.h"
#include "report/signature.h"
#include "report/text/page.h"

namespace gitapi::report {
namespace {

// The findings are above already; this is for their fingerprints.
void write_failing(TextPage& page, const Findings& findings) {
  const std::size_t most = page.verbose() ? findings.size() : std::min<std::size_t>(findings.size(), 10);
  for (const Finding* finding : std::span(findings).first(most))
    page.line(page.ink(finding->fingerprint, Ink::kDim) + "  " + page.ink(short_headline(*finding)), 2);
  if (findings.size() > most)
    page.line(fmt::format("and {} more, which --verbose lists", findings.size() - most), 2);
}

void write_ways_to_accept(TextPage& page, const Verdict& verdict) {
  page.blank_line();
  page.line("If this is intended, do one of these:");
  page.line(verdict.gate.accepts_from_change
                ? "add the reason to .gitapi.toml, and commit it with this change:"
                : "add the reason to .gitapi.toml, and merge that file first:",
            2);
  page.line(page.ink(accept_command(verdict), Ink::kBold), 4);
  if (!verdict.gate.label.empty())
    page.line("label the pull request " + page.ink(verdict.gate.label, Ink::kBold), 2);
  page.line("run with --accept, or --accept=FINGERPRINT for one finding", 2);
}

}  // namespace

void write_verdict(TextPage& page, const Review& review) {
  if (!review.verdict) return;
  const Verdict& verdict = *review.verdict;
  const Ink ink = verdict.outcome == Outcome::kPassed ? Ink::kBoldGreen : Ink::kBoldRed;
  page.blank_line();
  page.line(page.ink("Compared " + compared_sides(review) + ".", Ink::kDim));
  const Findings failing =
      entries_where(review, [&](const Finding& finding) { return fails(verdict.gate, finding); });
  const std::string reason = verdict_reason(review, verdict);
  page.line(page.ink(verdict_title(verdict) + ".", ink) + (reason.empty() ? "" : " " + reason));
  write_failing(page, failing);
  for (const std::string& note : verdict_notes(review, verdict)) page.line(page.ink(note));
  if (verdict.outcome == Outcome::kFailed && !failing.empty() && verdict.version.empty())
    write_ways_to_accept(page, verdict);
}

}  // namespace gitapi::report
