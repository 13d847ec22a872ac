#include <fmt/format.h>

#include <array>

#include "gitapi/model/text.h"
#include "gitapi/releases/version.h"
#include "gitapi/report/links.h"
#include "gitapi/report/notes.h"
#include "report/markdown/escape.h"
#include "report/notes/entries.h"
#include "report/notes/parts.h"
#include "report/notes/sections.h"
#include "report/notes/without_api.h"

namespace gitapi::report {
namespace {

using Parts = std::map<Part, Findings>;

// Inside a heading, "1." cannot open a list, and tools that read changelogs expect it bare.
std::string tag_markdown(std::string_view text) { return replaced(markdown_text(text), "\\.", "."); }

std::string folded_part(const NotesEntries& entries, Part part, const Findings& findings) {
  Summary counts;
  for (const Finding* finding : findings) {
    ++(finding->severity == Severity::kBreaking     ? counts.breaking
       : finding->severity == Severity::kRisky      ? counts.risky
       : finding->severity == Severity::kCompatible ? counts.compatible
                                                    : counts.docs);
  }
  return fmt::format("\n<details>\n<summary>{}: {}</summary>\n\n{}\n</details>\n", title_of(part),
                     counts_of(counts), entries.list(findings, /*marks_breaks=*/true));
}

std::string default_style(const NotesEntries& entries, const Parts& parts) {
  std::string text;
  for (const auto& [part, findings] : parts) {
    if (!is_folded(part))
      text += fmt::format("\n### {}\n\n{}", title_of(part), entries.list(findings, false));
  }
  return text;
}

// The headings of keepachangelog.com that an API can fill, in its order.
enum class Heading { kAdded, kChanged, kDeprecated, kRemoved };
constexpr std::array kHeadings = {"Added", "Changed", "Deprecated", "Removed"};

Heading heading_for(Part part, const Finding& finding) {
  if (part == Part::kDeprecated) return Heading::kDeprecated;
  if (finding.rule->event == Event::kRemoved && !changes_parameters(finding)) return Heading::kRemoved;
  return is_plain_addition(finding) ? Heading::kAdded : Heading::kChanged;
}

std::string changelog_title(const ReleaseNotes& notes, const Options& options) {
  const std::optional<Version> version = parse_version(notes.name);
  std::string text =
      fmt::format("[{}]", version ? tag_markdown(notes.name.substr(version->prefix.size())) : "Unreleased");
  const std::string url = comparison_url(options, notes.previous, version ? notes.name : "HEAD");
  if (!url.empty() && !notes.previous.empty()) text += fmt::format("({})", url);
  return version ? fmt::format("{} - {}", text, notes.date) : text;
}

std::string changelog_style(const NotesEntries& entries, const Parts& parts) {
  std::map<Heading, Findings> headings;
  for (const auto& [part, findings] : parts) {
    if (is_folded(part)) break;
    for (const Finding* finding : findings) headings[heading_for(part, *finding)].push_back(finding);
  }
  std::string text;
  for (const auto& [heading, findings] : headings) {
    text += fmt::format("\n### {}\n\n{}", kHeadings[static_cast<std::size_t>(heading)],
                        entries.list(findings, /*marks_breaks=*/true));
  }
  return text;
}

}  // namespace

std::string notes_markdown(const ReleaseNotes& notes, NotesStyle style, const Options& options) {
  const Groups groups(notes.review);
  const NotesEntries entries(notes, groups, options);
  Parts parts = by_part(groups);
  std::string overview = overview_of(notes, options.filtered);
  // A filter that leaves nothing else has asked for the detail.
  const bool wants_detail = options.view == View::kVerbose || (options.filtered && parts.size() == 1);
  if (const auto detail = parts.find(Part::kDetail); detail != parts.end() && !wants_detail) {
    overview += fmt::format(" Not listed: {} to internal API and base classes.",
                            counted(detail->second.size(), "change"));
    parts.erase(detail);
  }

  const bool is_default = style == NotesStyle::kDefault;
  std::string text = fmt::format(
      "## {}\n\n{}\n{}", is_default ? tag_markdown(heading_of(notes)) : changelog_title(notes, options),
      markdown_text(overview), is_default ? default_style(entries, parts) : changelog_style(entries, parts));
  for (const auto& [part, findings] : parts) {
    if (is_folded(part)) text += folded_part(entries, part, findings);
  }
  return text;
}

std::string notes_markdown(const std::vector<ReleaseNotes>& releases, NotesStyle style,
                           const Options& options) {
  const ReleaseList list = list_releases(releases);
  std::vector<std::string> texts;
  texts.reserve(list.told.size() + 1);
  for (const ReleaseNotes* notes : list.told) texts.push_back(notes_markdown(*notes, style, options));
  if (!list.rest.empty())
    texts.push_back(fmt::format("## {}\n\n{}\n", kWithoutApiTitle, markdown_text(list.rest)));
  return join(texts, "\n");
}

}  // namespace gitapi::report
