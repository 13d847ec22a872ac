#pragma once

#include <string>
#include <string_view>

#include "gitapi/report/format.h"
#include "gitapi/report/terminal.h"
#include "report/groups.h"
#include "report/wording.h"

namespace gitapi::report {

// The text report as it is written. Whatever comes from a repository goes through `ink`.
class TextPage {
 public:
  explicit TextPage(const Options& options) : options_(options) {}

  // Safe for a terminal, and coloured where that is on.
  std::string ink(std::string_view text, Ink ink = Ink::kPlain) const;

  void line(std::string_view text, std::size_t indent = 0);
  void whole_line(std::string_view text) { (text_ += text) += '\n'; }
  void blank_line() { text_ += '\n'; }
  // A line that starts with a severity. One that `follows` is part of the story above it.
  void row(Severity severity, std::string_view text, bool follows = false);
  // A line under the last row.
  void detail(std::string_view text);

  bool verbose() const { return options_.view == View::kVerbose; }
  const Options& options() const { return options_; }
  std::string take() { return std::move(text_); }

 private:
  const Options& options_;
  std::string text_;
  std::size_t detail_indent_ = 0;
};

// finding.cc
std::string tags_of(const TextPage& page, const Finding& finding);
// `ending` is added to the line as it is.
void write_headline(TextPage& page, const Finding& finding, bool follows = false,
                    std::string_view ending = {});
// `previous` is the finding just above, whose signatures need not be shown again.
void write_details(TextPage& page, const Finding& finding, const Finding* previous = nullptr);

// additions.cc
void write_additions(TextPage& page, const Findings& additions);

// outline.cc
void write_findings(TextPage& page, const Review& review);

// prose.cc
void write_prose(TextPage& page, const Prose& prose);

// stat.cc
void write_stat(TextPage& page, const Findings& findings);

// verdict.cc
void write_verdict(TextPage& page, const Review& review);

}  // namespace gitapi::report
