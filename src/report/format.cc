#include "gitapi/report/format.h"

#include <fmt/format.h>

#include <set>

#include "gitapi/model/error.h"
#include "report/renderers.h"
#include "report/shown_names.h"

namespace gitapi::report {

namespace {

template <auto render>
std::string for_people(const Review& review, const Options& options) {
  return has_shown_names(review) ? render(with_shown_names(review), options) : render(review, options);
}

}  // namespace

const std::vector<Format>& formats() {
  static const std::vector<Format> kFormats = {
      {.name = "text", .help = "for a terminal", .render = for_people<render_text>, .streams = true},
      {.name = "json", .help = "one review on each line", .render = render_json, .streams = true},
      {.name = "markdown", .help = "as in the pull request comment", .render = for_people<render_markdown>},
      {.name = "github", .help = "workflow annotations", .render = render_github},
      {.name = "sarif", .help = "SARIF 2.1.0, for code scanning", .render = render_sarif},
      {.name = "gitlab", .help = "a Code Quality report", .render = render_gitlab},
      {.name = "junit", .help = "a test report in XML", .render = render_junit},
      {.name = "html", .help = "one page to filter and search", .render = for_people<render_html>},
  };
  return kFormats;
}

std::vector<const ChangedFile*> shown_files(const Review& review, const Options& options) {
  std::set<std::string_view> pointed_at;
  for (const Finding& finding : review.findings) {
    for (const Occurrence& place : finding.occurrences) pointed_at.insert(place.file);
  }
  std::vector<const ChangedFile*> files;
  for (const ChangedFile& file : review.files) {
    if (!options.filtered || pointed_at.contains(file.path) || pointed_at.contains(file.from))
      files.push_back(&file);
  }
  return files;
}

const Format& format_named(std::string_view name) {
  for (const Format& format : formats()) {
    if (format.name == name) return format;
  }
  throw Error(fmt::format("there is no format '{}'", name));
}

}  // namespace gitapi::report
