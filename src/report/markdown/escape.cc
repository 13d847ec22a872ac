#include "report/markdown/escape.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "gitapi/model/text.h"
#include "gitapi/report/safe_text.h"

namespace gitapi::report {
namespace {

// Forges look for references in the rendered text, so a backslash does not stop them; this does.
constexpr std::string_view kZeroWidthSpace = "\u200b";

bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
bool is_alnum(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

// The "1!" of the version 1!2.0, which a reader may copy, and which names no project.
bool ends_in_epoch(std::string_view before) {
  std::string_view word = last_part(before, ' ');
  if (word.starts_with('v')) word.remove_prefix(1);
  return word.size() > 1 && word.back() == '!' && word.find_first_not_of("0123456789") == word.size() - 1;
}

// Whether `before` ends in the start of a reference: @user, #1, GitLab's !1 $1 &1 %1 ~label, :emoji:,
// scheme://, www. or GH-1.
bool opens_reference(std::string_view before, char next) {
  if (next == ' ' || (before.back() == '!' && ends_in_epoch(before))) return false;
  const std::string tail = lower_case(before.substr(before.size() - std::min<std::size_t>(before.size(), 3)));
  return is_among(before.back(), "@#!$&%~:") || (tail == "www" && next == '.') || tail == "gh-";
}

}  // namespace

std::string markdown_text(std::string_view text) {
  const std::string line(trimmed(safe_text(text)));
  const std::size_t first_non_digit = line.find_first_not_of("0123456789");
  std::string out;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    const char next = i + 1 < line.size() ? line[i + 1] : ' ';
    const bool inside_word = c == '_' && i > 0 && is_alnum(line[i - 1]) && is_alnum(next);
    // These only matter where the text opens a line: a list, a rule or a quick action.
    const bool opens_block = i == 0 ? is_among(c, "-+=/:") : i == first_non_digit && is_among(c, ".)");
    if (opens_block || (is_among(c, "\\`*_[]{}<>|~#&$") && !inside_word)) out += '\\';
    out += c;
    if (opens_reference(std::string_view(line).substr(0, i + 1), next)) out += kZeroWidthSpace;
  }
  return out;
}

std::string markdown_code(std::string_view text) {
  const std::string line = safe_text(text);
  if (line.empty()) return "` `";
  std::size_t longest = 0;
  std::size_t run = 0;
  for (const char c : line) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  // Renderers give up on long fences, and three backticks that open a line would open a block.
  if (longest > 1) return markdown_code(replaced(line, "`", fmt::format("`{}", kZeroWidthSpace)));
  const bool padded = longest > 0 || (line.front() == ' ' && line.back() == ' ');
  return fmt::format("{0}{1}{2}{1}{0}", std::string(longest + 1, '`'), padded ? " " : "", line);
}

std::string url_path(std::string_view path) {
  std::string out;
  for (const char c : path) {
    if (is_alnum(c) || is_among(c, "/-._")) {
      out += c;
    } else {
      out += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return out;
}

}  // namespace gitapi::report
