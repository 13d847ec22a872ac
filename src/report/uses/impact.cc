#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

#include "gitapi/model/text.h"
#include "gitapi/report/uses.h"
#include "report/alerts.h"
#include "report/markdown/escape.h"
#include "report/markdown/finding.h"
#include "report/renderers.h"
#include "report/shown_names.h"
#include "report/uses/places.h"

namespace gitapi::report {
namespace {

constexpr std::size_t kLongestQuote = 200;
constexpr std::size_t kMostPlacesOfReason = 3;

bool shares_advice(const Finding& finding) {
  return std::ranges::all_of(finding.uses,
                             [&](const Use& use) { return use.advice == finding.uses.front().advice; });
}

bool is_deprecation(const Finding& finding) { return finding.severity < Severity::kRisky; }

// A changed default or type, or a guessed rename, reaches every call, and one look at it settles them all.
std::span<const Use> uses_shown(const Finding& finding, bool is_verbose) {
  const RuleInfo& rule = *finding.rule;
  const bool is_one_cause = finding.severity == Severity::kRisky && rule.is_about_parameters() &&
                            (rule.event == Event::kDefaultChanged || rule.event == Event::kChanged ||
                             (rule.event == Event::kRenamed && shares_advice(finding)));
  return std::span(finding.uses).first(is_one_cause && !is_verbose ? 1 : finding.uses.size());
}

std::string more_lines(std::size_t count) { return "and " + counted(count, "more line"); }

void write_finding(TextPage& page, const Finding& finding) {
  if (is_deprecation(finding)) {
    page.line(
        fmt::format("{}  {}", page.ink("deprecated", Ink::kYellow), page.ink(finding.symbol, Ink::kBold)), 2);
  } else {
    write_headline(page, finding);
  }
  const bool is_shared = shares_advice(finding);
  const std::span<const Use> shown = uses_shown(finding, page.verbose());
  for (const Use& use : shown) {
    page.line(use_line(page, use) + (use.fixed ? "  " + page.ink("fixed", Ink::kBoldGreen) : ""), 4);
    if (&use == &shown.back() && shown.size() < finding.uses.size())
      page.line(page.ink(more_lines(finding.uses.size() - shown.size()) + "; -v lists them", Ink::kDim), 4);
    if (!use.advice.empty() && (!is_shared || &use == &shown.back()))
      page.line(page.ink("-> " + use.advice, Ink::kGreen), is_shared ? 4 : 6);
  }
  page.blank_line();
}

// The places with one reason, in the order of the first of each.
std::vector<std::vector<const Use*>> by_reason(const std::vector<Use>& places) {
  std::vector<std::vector<const Use*>> sets;
  std::map<std::string_view, std::size_t> numbers;
  for (const Use& use : places) {
    const auto [entry, is_new] = numbers.try_emplace(use.advice, sets.size());
    (is_new ? sets.emplace_back() : sets[entry->second]).push_back(&use);
  }
  return sets;
}

std::size_t places_shown(std::size_t count, const Options& options) {
  return options.view == View::kVerbose ? count : std::min(count, kMostPlacesOfReason);
}

std::string impact_text(const Review& review, const Reading& reading, const Options& options) {
  TextPage page(options);
  for (const Finding& finding : review.findings) write_finding(page, finding);
  if (!review.unjudged.empty()) page.line(page.ink("not judged", Ink::kYellow), 2);
  for (const std::vector<const Use*>& places : by_reason(review.unjudged)) {
    const std::size_t shown = places_shown(places.size(), options);
    for (const Use* use : std::span(places).first(shown)) page.line(use_line(page, *use), 4);
    if (shown < places.size())
      page.line(page.ink(more_lines(places.size() - shown) + "; -v lists them", Ink::kDim), 4);
    page.line(page.ink(places.front()->advice, Ink::kDim), 6);
  }
  if (!review.unjudged.empty()) page.blank_line();
  page.line(page.ink(impact_total(review, reading, options.filtered), Ink::kBold));
  return page.take();
}

std::string markdown_use(const Use& use) {
  std::string item = markdown_code(place_of(use));
  if (!use.source.empty()) item += " " + markdown_code(clipped(use.source, kLongestQuote));
  if (!use.advice.empty()) item += ": " + markdown_text(use.advice);
  return fmt::format("  - {}{}\n", item, use.fixed ? " (fixed)" : "");
}

std::string impact_markdown(const Review& review, const Reading& reading, const Options& options) {
  std::string text =
      fmt::format("**{}**\n\n", markdown_text(impact_total(review, reading, options.filtered)));
  for (const Finding& finding : review.findings) {
    text += is_deprecation(finding)
                ? fmt::format("- **deprecated** {}\n", markdown_code(finding.symbol))
                : fmt::format("- **{}** {}\n", name_of(finding.severity), markdown_headline(finding));
    const std::span<const Use> shown = uses_shown(finding, options.view == View::kVerbose);
    for (const Use& use : shown) text += markdown_use(use);
    if (shown.size() < finding.uses.size())
      text += fmt::format("  - {}\n", more_lines(finding.uses.size() - shown.size()));
  }
  if (!review.unjudged.empty()) text += "- **not judged**\n";
  for (const std::vector<const Use*>& places : by_reason(review.unjudged)) {
    const std::size_t shown = places_shown(places.size(), options);
    for (const Use* use : std::span(places).first(shown)) text += markdown_use(*use);
    if (shown < places.size()) text += fmt::format("  - {}\n", more_lines(places.size() - shown));
  }
  return text;
}

}  // namespace

std::vector<std::string> impact_formats() {
  return {"text", "json", "markdown", "github", "sarif", "gitlab", "junit", "html"};
}

std::string impact_total(const Review& review, const Reading& reading, bool filtered) {
  // A line counts once, by the worst that is left on it.
  enum State { kFixed, kDeprecated, kAtRisk, kBroken };
  std::map<std::tuple<std::string_view, int, std::string_view>, State> lines;
  for (const Finding& finding : review.findings) {
    for (const Use& use : finding.uses) {
      State& state = lines[{use.file, use.line, use.source}];
      state = std::max(state, use.fixed                                 ? kFixed
                              : finding.severity == Severity::kBreaking ? kBroken
                              : is_deprecation(finding)                 ? kDeprecated
                                                                        : kAtRisk);
    }
  }
  const auto count = [&](State state) {
    return static_cast<std::size_t>(
        std::ranges::count_if(lines, [&](const auto& line) { return line.second == state; }));
  };
  std::vector<std::string> parts;
  if (count(kFixed) > 0) parts.push_back(counted(count(kFixed), "line was", "lines were") + " fixed");
  if (count(kBroken) > 0) parts.push_back(counted(count(kBroken), "line breaks", "lines break"));
  if (count(kAtRisk) > 0) parts.push_back(counted(count(kAtRisk), "line is", "lines are") + " at risk");
  if (!review.unjudged.empty())
    parts.push_back(counted(review.unjudged.size(), "place") + " could not be judged");
  if (std::ranges::count(review.diagnostics, Diagnostic::Level::kError, &Diagnostic::level) > 0)
    parts.emplace_back("part of the API could not be read");
  if (parts.empty()) parts.emplace_back(filtered ? "no use of the chosen findings breaks" : "no use breaks");
  if (count(kDeprecated) > 0)
    parts.push_back(counted(count(kDeprecated), "line uses", "lines use") + " a deprecated name");
  std::string total = fmt::format("{}: {}", counted(reading.files, "file"), join(parts, ", "));
  if (reading.mendable > 0 && count(kFixed) == 0)
    total += fmt::format("; --fix mends {}", counted(reading.mendable, "line"));
  return total;
}

std::string render_impact(std::string_view format, const Review& review, const Reading& reading,
                          const Options& options) {
  if (format == "text") return impact_text(review, reading, options);
  if (format == "markdown") return impact_markdown(review, reading, options);
  if (format == "html")
    return html_page(with_shown_names(review), options, impact_total(review, reading, options.filtered));
  return format_named(format).render(review, options);
}

}  // namespace gitapi::report
