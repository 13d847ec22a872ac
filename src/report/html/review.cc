// The page of a comparison, and that of release notes.
#include <fmt/format.h>

#include <algorithm>

#include "gitapi/report/notes.h"
#include "report/alerts.h"
#include "report/html/finding.h"
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/notes/sections.h"
#include "report/notes/without_api.h"
#include "report/renderers.h"

namespace gitapi::report {
namespace {

std::string diagnostics_html(const Review& review) {
  std::string items;
  for (const Diagnostic& diagnostic : review.diagnostics) {
    items +=
        fmt::format("<li>{}: {}:{} ({}): {}</li>\n", name_of(diagnostic.level), html_code(diagnostic.file),
                    diagnostic.line, name_of(diagnostic.side), html_text(diagnostic.message));
  }
  for (const Use& use : review.unjudged) items += fmt::format("<li>not judged: {}</li>\n", html_use(use));
  return items.empty() ? "" : fmt::format("<ul class=\"diagnostics\">\n{}</ul>\n", items);
}

// The script hides a part, heading and all, when the filters leave nothing in it.
std::string part_html(int level, std::string_view heading, std::string_view note, std::string_view html,
                      std::string_view release = {}) {
  return fmt::format("<section class=\"part\"{4}>\n<h{0}>{1}</h{0}>\n{2}{3}</section>\n", level,
                     html_text(heading), note.empty() ? "" : fmt::format("<p>{}</p>\n", html_text(note)),
                     html, html_attribute("data-release", release));
}

std::string title_of(const Review& review, const Options& options) {
  if (review.commit) return review.commit->id.short_hex() + ' ' + review.commit->subject;
  return options.title.empty() ? "API changes" : "API changes: " + options.title;
}

// Says what the page is made from: a reader who is sent it has not seen the command.
void add_origin(const Review* review, const Options& options, HtmlPage& page) {
  if (review != nullptr && review->commit) {
    page.lead.push_back(fmt::format("Commit {} by {}.", html_commit(*review->commit, options),
                                    html_text(review->commit->author.name)));
  } else if (review != nullptr && review->base && review->head) {
    page.lead.push_back(fmt::format("From commit {} to {}.", html_link(commit_link(options, *review->base)),
                                    html_link(commit_link(options, *review->head))));
  }
  if (!options.filters.empty()) {
    page.lead.push_back(
        fmt::format("Only findings that match {} are on this page.", html_code(options.filters)));
  }
}

std::string release_html(const ReleaseNotes& notes, const Options& options, int level,
                         HtmlFindings& findings) {
  // Each release links to the files of its own two commits.
  Options own = options;
  own.files_url_before = own.files_url_after = "";
  findings.start(notes.review, notes.background, own);
  std::string html = diagnostics_html(notes.review);
  for (auto& [section, listed] : by_section(notes.review)) {
    std::erase_if(listed, [&](const Finding* finding) { return findings.groups().is_member(*finding); });
    if (!listed.empty()) html += part_html(level, title_of(section), "", findings.list(listed));
  }
  return html;
}

}  // namespace

std::string render_html(const Review& review, const Options& options) {
  return html_page(review, options, total_of(review, options.filtered));
}

std::string html_page(const Review& review, const Options& options, const std::string& total) {
  HtmlPage page{.title = title_of(review, options), .reviews = {&review}, .body = diagnostics_html(review)};
  if (review.verdict) {
    page.lead.push_back(fmt::format("<b>{}.</b> {}", verdict_title(*review.verdict),
                                    html_text(verdict_reason(review, *review.verdict))));
  }
  page.lead.push_back(html_text(total));
  add_origin(&review, options, page);

  HtmlFindings findings;
  Background background = options.background != nullptr ? *options.background : Background();
  for (SurfaceExtent& surface : background.surfaces)
    surface.name = shown_surface(review.naming, surface.name);
  findings.start(review, background, options);
  Findings own;
  Findings released;
  Findings unreleased;
  for (const Finding* leader : findings.groups().leaders()) {
    (leader->accepted_by_change ? own : leader->unreleased ? unreleased : released).push_back(leader);
  }
  if (!own.empty()) page.body += part_html(2, "Accepted by this change itself", "", findings.list(own));
  if (!released.empty()) page.body += part_html(2, "Findings", "", findings.list(released));
  if (!unreleased.empty()) {
    page.body += part_html(2, "Unreleased", "These break nothing that the latest release has, so they pass.",
                           findings.list(unreleased));
  }
  return html_document(page);
}

std::string notes_html(const std::vector<ReleaseNotes>& releases, const Options& options) {
  HtmlPage page{.title = "Release notes"};
  HtmlFindings findings;
  for (const ReleaseNotes& notes : releases) page.reviews.push_back(&notes.review);
  if (releases.size() == 1) {
    const ReleaseNotes& notes = releases.front();
    page.title += ": " + heading_of(notes);
    page.lead.push_back(html_text(overview_of(notes, options.filtered)));
    add_origin(&notes.review, options, page);
    page.body = release_html(notes, options, 2, findings);
    return html_document(page);
  }
  page.lead.push_back(counted(releases.size(), "release"));
  add_origin(nullptr, options, page);
  const ReleaseList list = list_releases(releases);
  for (const ReleaseNotes* notes : list.told) {
    page.releases.push_back(notes->name.empty() ? heading_of(*notes) : notes->name);
    page.body += part_html(2, heading_of(*notes), overview_of(*notes, options.filtered),
                           release_html(*notes, options, 3, findings), page.releases.back());
  }
  if (!list.rest.empty()) page.body += part_html(2, kWithoutApiTitle, list.rest, "");
  return html_document(page);
}

}  // namespace gitapi::report
