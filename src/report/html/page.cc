#include "report/html/page.h"

#include <fmt/format.h>

#include <set>

#include "page_assets.h"
#include "report/html/markup.h"
#include "report/tally.h"

namespace gitapi::report {
namespace {

template <typename Values>
std::string select_of(std::string_view id, const Values& values) {
  std::string html =
      fmt::format(R"(<select id="{0}" aria-label="{0}"><option value="">every {0}</option>)", id);
  for (const std::string_view value : values) {
    html += fmt::format(R"(<option value="{0}">{0}</option>)", html_text(value));
  }
  return html + "</select>\n";
}

// What the search should read a typed name as, in the names that the page shows.
std::string shorthands_of(const Naming& naming) {
  std::vector<Shorthand> shorthands = naming.shorthands;
  for (const auto& [full, shown] : naming.prefixes) shorthands.push_back({full, full, ""});
  std::string html = "<datalist id=\"shorthands\">";
  for (const Shorthand& shorthand : shorthands) {
    html += fmt::format(R"(<option data-written="{}" data-stands-for="{}" data-surface="{}"></option>)",
                        html_text(shorthand.written), html_text(shown_name(naming, shorthand.stands_for)),
                        html_text(shown_surface(naming, shorthand.surface)));
  }
  return html + "</datalist>\n";
}

// Hidden until the script runs, since nothing here works without it.
std::string controls_of(const HtmlPage& page) {
  std::set<std::string_view> kinds;
  std::set<std::string_view> surfaces;
  std::set<std::string_view> modules;
  for (const Review* review : page.reviews) {
    for (const Finding& finding : review->findings) {
      kinds.insert(finding.kind());
      for (const Occurrence& place : finding.occurrences) {
        surfaces.insert(place.surface);
        modules.insert(module_of(finding, place));
      }
    }
  }
  if (kinds.empty()) return {};
  std::string levels;
  for (const Severity severity : kSeverities) {
    levels += fmt::format(
        "<label class=\"level {0}\"><input type=\"checkbox\" name=\"level\" value=\"{0}\" checked> "
        "{0}</label>\n",
        name_of(severity));
  }
  return fmt::format(R"(<div id="filters" role="search" hidden>
<div><input id="search" type="search" placeholder="Search" aria-label="Search" autocomplete="off" spellcheck="false">
{}{}{}{}</div>
<div>{}<label><input type="checkbox" id="stable"> stable only</label>
<output id="shown" class="faint"></output>
<button id="clear" type="button">Clear filters</button>
<button id="expand" type="button">Expand all</button></div>
</div>
{}<details id="overview" hidden>
<summary tabindex="-1">Changes by module</summary>
<div id="chart"></div>
<p id="chart-rest" class="faint"></p>
</details>
)",
                     page.releases.empty() ? "" : select_of("release", page.releases),
                     select_of("module", modules), select_of("kind", kinds), select_of("surface", surfaces),
                     levels, shorthands_of(page.reviews.front()->naming));
}

}  // namespace

std::string html_document(const HtmlPage& page) {
  std::string lead;
  for (const std::string& html : page.lead) lead += fmt::format("<p>{}</p>\n", html);
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0}</title>
<style>
{1}</style>
</head>
<body>
<a id="skip" href="#findings" hidden>Skip to the findings</a>
<header>
<h1>{0}</h1>
{2}</header>
{3}<main id="findings">
{4}</main>
<script>
{5}{6}{7}{8}</script>
</body>
</html>
)",
                     html_text(page.title), embedded::kPageStyle, lead, controls_of(page), page.body,
                     embedded::kReadScript, embedded::kViewScript, embedded::kMatchScript,
                     embedded::kPageScript);
}

}  // namespace gitapi::report
