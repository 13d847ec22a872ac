#include "report/text/page.h"

#include <fmt/format.h>

#include "gitapi/report/safe_text.h"

namespace gitapi::report {
namespace {

constexpr std::size_t kSeverityColumns = 12;
constexpr std::size_t kStep = 2;

}  // namespace

std::string TextPage::ink(std::string_view text, Ink ink) const {
  return paint(safe_text(text), ink, options_.color);
}

void TextPage::line(std::string_view text, std::size_t indent) {
  text_ += wrap(std::string(indent, ' '), text, indent + 2 * kStep, options_.width);
}

void TextPage::row(Severity severity, std::string_view text, bool follows) {
  const std::string_view name = name_of(severity);
  const std::string lead = fmt::format("  {}{:{}}{}", ink(name, ink_of(severity)), "",
                                       kSeverityColumns - name.size(), follows ? "+ " : "");
  const std::size_t start = kStep + kSeverityColumns + (follows ? kStep : 0);
  detail_indent_ = start + kStep;
  text_ += wrap(lead, text, start, options_.width);
}

void TextPage::detail(std::string_view text) {
  text_ += wrap(std::string(detail_indent_, ' '), text, detail_indent_ + 2 * kStep, options_.width);
}

}  // namespace gitapi::report
