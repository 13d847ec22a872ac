// Workflow commands, which GitHub shows beside the lines that they name.
#include <fmt/format.h>

#include <array>

#include "gitapi/model/text.h"
#include "gitapi/report/safe_text.h"
#include "report/ci/entries.h"
#include "report/renderers.h"

namespace gitapi::report {
namespace {

// The runner cuts a message at 4,096 characters; this keeps a long line from pushing out the next.
constexpr std::size_t kLongestLine = 600;

std::string as_data(std::string_view text) { return replaced(safe_text(text), "%", "%25"); }

std::string as_property(std::string_view text) {
  return replaced(replaced(as_data(text), ":", "%3A"), ",", "%2C");
}

std::string annotation(Alarm alarm, std::string_view file, int line, std::string_view title,
                       std::vector<std::string> lines) {
  constexpr std::array kCommands = {"notice", "warning", "error"};
  for (std::string& text : lines) text = as_data(clipped(text, kLongestLine));
  return fmt::format("::{} file={},line={},title={}::{}\n", kCommands[static_cast<std::size_t>(alarm)],
                     as_property(file), line, as_property(title), join(lines, "%0A"));
}

std::string way_to_accept(const Review& review, const Finding& finding) {
  const Gate& gate = gate_of(review);
  return fmt::format("If intended, {}accept fingerprint {} in .gitapi.toml {}{}.",
                     gate.label.empty() ? "" : "add the label " + gate.label + ", or ", finding.fingerprint,
                     gate.accepts_from_change ? "with this change" : "on the base branch",
                     review.verdict ? ", by running " + accept_command(*review.verdict) : "");
}

}  // namespace

std::string render_github(const Review& review, const Options& /*options*/) {
  std::string text =
      review.has_api ? "" : fmt::format("::{}::{}\n", review.verdict ? "error" : "warning", kNoApiFiles);
  // Only the first ten of each level are shown beside the code; the log has them all.
  for (const CiNotice& notice : ci_notices(review)) {
    text += annotation(notice.alarm, notice.file, notice.line, "gitapi", {notice.sentence});
  }
  for (CiEntry& entry : ci_entries(review)) {
    const Finding& finding = *entry.finding;
    // The user of a library cannot accept its changes, and a release needs another version instead.
    if (entry.alarm == Alarm::kError && (review.verdict ? review.verdict->version.empty() : !entry.is_use))
      entry.lines.push_back(way_to_accept(review, finding));
    text +=
        annotation(entry.alarm, entry.file, entry.line,
                   fmt::format("{} ({})", finding.kind(), name_of(finding.severity)), std::move(entry.lines));
  }
  if (review.verdict) {
    text += fmt::format("{}. {}\n", verdict_title(*review.verdict), verdict_reason(review, *review.verdict));
  }
  return text;
}

}  // namespace gitapi::report
