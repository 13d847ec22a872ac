// A test report: one case for each finding, which fails where the finding fails the gate.
#include <fmt/format.h>

#include "gitapi/model/text.h"
#include "gitapi/report/safe_text.h"
#include "report/ci/entries.h"
#include "report/renderers.h"

namespace gitapi::report {
namespace {

std::string xml(std::string_view text) {
  std::string escaped = safe_text(text);
  // XML has no way at all to write the last two.
  for (const auto& [from, to] :
       {std::pair("&", "&amp;"), std::pair("<", "&lt;"), std::pair(">", "&gt;"), std::pair("\"", "&quot;"),
        std::pair("\ufffe", "\ufffd"), std::pair("\uffff", "\ufffd")}) {
    escaped = replaced(escaped, from, to);
  }
  return escaped;
}

struct Suite {
  std::string cases;
  int tests = 0;
  int failures = 0;
  int errors = 0;
  int skipped = 0;

  // The usual schema has no attribute for a file or a line, so the texts tell them.
  void add(std::string_view group, std::string_view name, std::string_view inside) {
    ++tests;
    cases += fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", xml(group), xml(name),
                         inside);
  }

  std::string error(std::string_view message) {
    ++errors;
    return fmt::format("<error message=\"{}\"/>", xml(message));
  }

  std::string result_of(const CiEntry& entry) {
    const Finding& finding = *entry.finding;
    std::vector<std::string> lines = entry.lines;
    lines.push_back(fmt::format("At {}:{}", entry.file, entry.line));
    for (std::string& line : lines) line = xml(line);
    if (entry.alarm == Alarm::kError) {
      ++failures;
      return fmt::format("<failure type=\"{}\" message=\"{}\">{}\nFingerprint {}</failure>",
                         name_of(finding.severity), xml(finding.message), join(lines, "\n"),
                         finding.fingerprint);
    }
    if (entry.waiver.empty()) return fmt::format("<system-out>{}</system-out>", join(lines, "\n"));
    ++skipped;
    return fmt::format("<skipped message=\"{}\"/>", xml(entry.waiver));
  }
};

}  // namespace

std::string render_junit(const Review& review, const Options& /*options*/) {
  Suite suite;
  for (const CiNotice& notice : ci_notices(review)) {
    suite.add("diagnostic", fmt::format("{}:{}", notice.file, notice.line),
              notice.alarm == Alarm::kError
                  ? suite.error(notice.sentence)
                  : fmt::format("<system-out>{}</system-out>", xml(notice.sentence)));
  }
  for (const CiEntry& entry : ci_entries(review)) {
    // Readers take cases of one name for one case.
    const std::string name =
        entry.finding->headline + (entry.is_use ? fmt::format(" ({}:{})", entry.file, entry.line) : "");
    suite.add(entry.finding->kind(), name, suite.result_of(entry));
  }
  // Some readers take a report without cases for a broken one.
  if (suite.tests == 0) suite.add("gitapi", "no findings", review.has_api ? "" : suite.error(kNoApiFiles));
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0} skipped=\"{2}\">\n{1}  "
      "</testsuite>\n</testsuites>\n",
      fmt::format(R"(name="gitapi" tests="{}" failures="{}" errors="{}")", suite.tests, suite.failures,
                  suite.errors),
      suite.cases, suite.skipped);
}

}  // namespace gitapi::report
