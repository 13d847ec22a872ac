#include "cli/io/entry_printer.h"

#include "cli/io/messages.h"

namespace gitapi::cli {

void EntryPrinter::render(walk::Entry& entry) const {
  // In text, a commit with nothing but diagnostics is told of on stderr alone.
  if (!is_text() || !entry.review.findings.empty())
    entry.text = format_.render(entry.review, output_.options) + output_.patch_of(entry.review);
  entry.review.findings = std::vector<Finding>();
  entry.review.files = std::vector<ChangedFile>();
}

bool EntryPrinter::print(const walk::Entry& entry) {
  if (!entry.text.empty()) {
    const bool set_apart = has_printed_ && is_text() && output_.options.view != report::View::kOneline;
    if ((set_apart && !output_.write("\n")) || !output_.write(entry.text)) return false;
    has_printed_ = true;
  }
  if (!is_text() || entry.review.diagnostics.empty()) return true;
  // A file of one commit is the old side of the next.
  Review fresh{.base = entry.review.base, .head = entry.review.head};
  for (const Diagnostic& each : entry.review.diagnostics) {
    const std::optional<ObjectId>& commit = each.side == Side::kBefore ? fresh.base : fresh.head;
    if (said_.emplace(commit.value_or(ObjectId{}), each.file, each.line, each.message).second)
      fresh.diagnostics.push_back(each);
  }
  say_diagnostics(fresh);
  return true;
}

}  // namespace gitapi::cli
