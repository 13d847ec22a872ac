#include "gitapi/model/toml_nesting.h"

#include <algorithm>
#include <string>

#include "gitapi/model/limits.h"

namespace gitapi {
namespace {

// The offset just past the string that opens at `at`.
std::size_t end_of_toml_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string triple(3, quote);
  const std::string closer = text.substr(at).starts_with(triple) ? triple : std::string(1, quote);
  for (at += closer.size(); at < text.size() && !text.substr(at).starts_with(closer); ++at) {
    if (quote == '"' && text[at] == '\\') ++at;
  }
  at += closer.size();
  // A multi-line string may end in quotes of its own.
  return closer == triple ? std::min(text.find_first_not_of(quote, at), text.size()) : at;
}

}  // namespace

std::optional<int> toml_line_nested_too_deep(std::string_view text) {
  int brackets = 0;
  int dots = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '[' || c == '{') ++brackets;
    if (c == ']' || c == '}') --brackets;
    if (c == '.') ++dots;
    if (c == '\n' || c == ',') dots = 0;
    if (brackets + dots > kMaxNesting)
      return 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
    if (c == '"' || c == '\'') {
      at = end_of_toml_string(text, at);
    } else {
      at = c == '#' ? text.find('\n', at) : at + 1;
    }
  }
  return std::nullopt;
}

}  // namespace gitapi
