#include "report/html/finding.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "gitapi/model/text.h"
#include "report/advice.h"
#include "report/html/markup.h"
#include "report/signature.h"

namespace gitapi::report {
namespace {

// A browser lays out a batch only when it comes near the window.
constexpr std::size_t kBatch = 50;

std::string paragraph(std::string_view label, std::string_view html) {
  return fmt::format("<p><span class=\"faint\">{}</span> {}</p>\n", html_text(label), html);
}

std::string signature_html(const std::vector<SignaturePart>& parts, std::string_view tag) {
  const auto write = [&](const SignaturePart& part) {
    return part.changed ? fmt::format("<{0}>{1}</{0}>", tag, html_value(part.text)) : html_value(part.text);
  };
  return fmt::format("<code>{}</code>", signature_text(parts, write));
}

std::string prose_html(std::string_view label, std::string_view text) {
  if (text.empty()) return {};
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) lines.push_back(html_text(line));
  return paragraph(label, "") + fmt::format("<pre>{}</pre>\n", join(lines, "\n"));
}

// It names no other symbol, since the script may rename the headline.
std::string tags_html(const Finding& finding, std::size_t members) {
  std::vector<std::string> tags = {surfaces_text(finding)};
  std::erase(tags, "");
  if (finding.stability != Stability::kStable) tags.emplace_back(name_of(finding.stability));
  if (!finding.alias_of.empty()) tags.push_back("alias of " + finding.alias_of);
  if (finding.merge_only) tags.push_back(merge_note(finding));
  if (finding.unreleased) tags.emplace_back("unreleased");
  if (finding.accepted) tags.push_back("accepted: " + *finding.accepted);
  if (const std::size_t names = other_names(finding).size(); names > 0)
    tags.push_back(counted(names, "other name"));
  if (!finding.uses.empty()) tags.push_back(counted(finding.uses.size(), "use"));
  std::string html = html_text(join(tags, " \u00b7 "));
  if (members > 0 && !html.empty()) html += " \u00b7 ";
  if (members > 0) html += fmt::format("<b class=\"count\">and {} related</b>", members);
  return fmt::format("<span class=\"faint\">{}</span>", html);
}

// What goes or is renamed takes along all that it holds, though no file may list that.
bool takes_contents_along(const Finding& finding) {
  const RuleInfo& rule = *finding.rule;
  const bool may_hold = rule.subject <= Subject::kClass || rule.subject == Subject::kAttribute ||
                        rule.subject == Subject::kSymbol;
  return may_hold && (rule.event == Event::kRemoved || rule.event == Event::kRenamed);
}

// The surfaces that are at least half as large as the largest.
std::set<std::string_view> main_surfaces(const Background& background) {
  std::size_t largest = 0;
  for (const SurfaceExtent& surface : background.surfaces) largest = std::max(largest, surface.symbols);
  std::set<std::string_view> names;
  for (const SurfaceExtent& surface : background.surfaces) {
    if (2 * surface.symbols >= largest) names.insert(surface.name);
  }
  return names;
}

std::string facts_html(const Finding& finding, const Naming& naming, const Background& background) {
  std::string html = fmt::format("<p>{}.</p>\n", html_text(finding.message));
  if (changes_signature(finding)) {
    const SignatureChange change = compare_signatures(finding, true);
    html += paragraph("Was", signature_html(change.before, "del"));
    html += paragraph("Now", signature_html(change.after, "ins"));
  }
  for (const Prose& prose : finding.prose) {
    html += prose_html("Old " + prose.part, prose.before) + prose_html("New " + prose.part, prose.after);
  }
  if (finding.witness) {
    html += paragraph("Breaks",
                      fmt::format("<code class=\"witness\">{}</code>", html_text(finding.witness_text())));
  }
  if (finding.affects.any()) html += paragraph("Affects", html_text(affects_text(finding)));
  if (const auto steps = steps_for({&finding}, naming, background, html_name, html_text); !steps.empty())
    html += paragraph("What to do", join(steps, " "));
  if (const auto members = background.members.find(finding.fingerprint);
      members != background.members.end() && !members->second.empty()) {
    html +=
        paragraph(counted(members->second.size(), "member"),
                  fmt::format("<code class=\"inside\">{}</code>", html_text(join(members->second, ", "))));
  }
  if (!finding.evidence.empty()) html += paragraph("Evidence", html_text(join(finding.evidence, "; ")));
  for (const Use& use : finding.uses) html += paragraph(use.fixed ? "Fixed in" : "Used in", html_use(use));
  return html + paragraph(finding.kind(), html_code(finding.fingerprint));
}

std::string credit_html(const CommitInfo& commit, const Options& options) {
  return paragraph("From", fmt::format("{}: {} ({})", html_commit(commit, options), html_text(commit.subject),
                                       html_text(commit.author.name)));
}

std::string file_html(const Occurrence& place, const Options& options) {
  const bool is_before = place.side == Side::kBefore;
  const std::string& files = is_before ? options.files_url_before : options.files_url_after;
  const auto link = [&](const std::string& file, int line) {
    return html_link(
        {fmt::format("{}:{}", file, line), files.empty() ? "" : line_url(options, files, file, line)});
  };
  return (place.source_file.empty() ? "" : link(place.source_file, place.source_line) + "<br>") +
         link(place.file, place.line) + (is_before ? " (before)" : "");
}

std::string place_html(const Finding& finding, const Occurrence& place, const Options& options) {
  const auto name = [](const std::string& text) {
    return fmt::format("<code class=\"name\">{}</code>", html_breakable(text));
  };
  const std::optional<Call>& call = place.edit ? place.edit->witness : finding.witness;
  const bool has_own_call = call && (place.edit || place.symbol != finding.symbol);
  return fmt::format(
      "<tr{}{}{}{}><td>{}{}{}</td> <td>{}</td> <td>{}</td></tr>\n",
      html_attribute("data-module", module_of(finding, place)), html_attribute("data-surface", place.surface),
      html_attribute("data-stability", place.stability == Stability::kStable ? "" : name_of(place.stability)),
      html_attribute("data-witness", has_own_call ? call->text(place.symbol) : ""),
      place.from.empty() ? "" : name(place.from) + " to ", name(place.symbol),
      place.shown.empty() ? "" : "<br>" + html_name(place.shown), html_breakable(place.surface),
      file_html(place, options));
}

}  // namespace

std::string html_use(const Use& use) {
  std::string html = html_text(fmt::format("{}:{}", use.file, use.line));
  if (use.cell > 0) html += fmt::format(" (cell {})", use.cell);
  if (!use.source.empty()) html += " " + html_code(trimmed(use.source));
  return use.advice.empty() ? html : html + "<br>" + html_text(use.advice);
}

std::string html_commit(const CommitInfo& commit, const Options& options) {
  const std::optional<Link> request = request_link(options, commit);
  return html_link(commit_link(options, commit.id)) + (request ? ", " + html_link(*request) : "");
}

void HtmlFindings::start(const Review& review, const Background& background, const Options& options) {
  options_ = options;
  if (review.base && options_.files_url_before.empty())
    options_.files_url_before = files_url(options, *review.base);
  if (review.head && options_.files_url_after.empty())
    options_.files_url_after = files_url(options, *review.head);
  naming_ = &review.naming;
  background_ = &background;
  groups_.emplace(review);
}

std::string HtmlFindings::list(Findings leaders) {
  const std::set<std::string_view> main = main_surfaces(*background_);
  std::ranges::stable_sort(leaders, std::ranges::greater(), [&](const Finding* finding) {
    const auto is_main = [&](const std::string& surface) { return main.contains(surface); };
    return std::tuple(finding->severity, finding->stability, !is_about_definition(*finding),
                      std::ranges::any_of(finding->surfaces, is_main));
  });
  std::string html;
  for (std::size_t at = 0; at < leaders.size(); ++at) {
    if (at % kBatch == 0) html += "<div class=\"batch\">\n";
    html += entry(*leaders[at]);
    if ((at + 1) % kBatch == 0 || at + 1 == leaders.size()) html += "</div>\n";
  }
  return html;
}

std::string HtmlFindings::entry(const Finding& finding) {
  const Findings& members = groups_->members_of(finding);
  const int repeat = ++ids_[finding.fingerprint];
  std::string body = facts_html(finding, *naming_, *background_);
  if (const CommitInfo* commit = background_->credit_for(finding)) body += credit_html(*commit, options_);
  body += "<table><thead><tr><th>Symbol</th><th>Surface</th><th>File</th></tr></thead>\n";
  for (const Occurrence& place : finding.occurrences) body += place_html(finding, place, options_);
  body += "</table>";
  if (!members.empty()) body += fmt::format("<div class=\"members\">\n{}</div>", list(members));
  return fmt::format(
      R"(<details class="finding {0}" id="{1}{2}" data-severity="{0}" data-kind="{3}"{8}>
<summary><span class="level">{0}</span> <span>{4}{5} {6}</span></summary>
<div>{7}</div></details>
)",
      name_of(finding.severity), html_text(finding.fingerprint), repeat > 1 ? fmt::format("-{}", repeat) : "",
      finding.kind(), marked_headline(finding, html_name, html_text), html_text(finding.aside),
      tags_html(finding, members.size()), body, takes_contents_along(finding) ? " data-holds" : "");
}

}  // namespace gitapi::report
