#include "report/html/markup.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/text.h"
#include "gitapi/report/safe_text.h"

namespace gitapi::report {

std::string html_text(std::string_view text) {
  std::string html;
  for (const char c : safe_text(text)) {
    if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'') {
      html += fmt::format("&#{};", static_cast<int>(c));
    } else {
      html += c;
    }
  }
  return html;
}

std::string html_value(std::string_view text) {
  constexpr std::string_view kBlanks = " \t";
  std::string html;
  std::size_t written = 0;
  for (std::size_t start = text.find_first_of(kBlanks); start != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_not_of(kBlanks, start), text.size());
    const std::string_view run = text.substr(start, end - start);
    // One space between two words is plain to see.
    const bool opens_default = text.substr(0, start).ends_with('=') && !text.substr(0, start).ends_with(" =");
    if (run != " " || start == 0 || end == text.size() || opens_default) {
      html += html_text(text.substr(written, start - written));
      for (const char c : run)
        html += c == ' ' ? R"(<span class="space"> </span>)" : "<span class=\"tab\">\t</span>";
      written = end;
    }
    start = text.find_first_of(kBlanks, end);
  }
  return html + html_text(text.substr(written));
}

std::string html_code(std::string_view text) { return fmt::format("<code>{}</code>", html_value(text)); }

std::string html_name(std::string_view text) { return replaced(html_code(text), ".", ".<wbr>"); }

std::string html_breakable(std::string_view text) {
  return replaced(replaced(html_text(text), "/", "/<wbr>"), ".", ".<wbr>");
}

std::string html_link(const Link& link) {
  if (link.url.empty()) return html_breakable(link.text);
  return fmt::format("<a{}>{}</a>", html_attribute("href", link.url), html_breakable(link.text));
}

std::string html_attribute(std::string_view name, std::string_view value) {
  return value.empty() ? "" : fmt::format(R"( {}="{}")", name, html_text(value));
}

}  // namespace gitapi::report
