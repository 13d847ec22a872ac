#include "formats/typed/lines/brackets.h"

#include <algorithm>
#include <array>

#include "gitapi/model/text.h"

namespace gitapi::formats::typed {
namespace {

// Past the string or character literal that opens at `at`.
std::size_t end_of_literal(std::string_view text, std::size_t at) {
  const char quote = text[at];
  while (++at < text.size() && text[at] != quote) at += text[at] == '\\' ? 1 : 0;
  return at < text.size() ? at + 1 : kNowhere;
}

// For each byte: 1 opens a bracket, -1 closes one, and kQuote starts a literal.
constexpr signed char kQuote = 2;
constexpr auto kNesting = [] {
  std::array<signed char, 256> table{};
  table['('] = table['<'] = table['['] = table['{'] = 1;
  table[')'] = table['>'] = table[']'] = table['}'] = -1;
  table['"'] = table['\''] = kQuote;
  return table;
}();

int nesting_of(char c) { return kNesting[static_cast<unsigned char>(c)]; }

std::size_t end_of_nested(std::string_view text, std::size_t at) {
  int depth = 0;
  while (at < text.size()) {
    int nesting = nesting_of(text[at]);
    if (nesting < 0 && text[at] == '>' && at > 0 && text[at - 1] == '-') nesting = 0;
    at = nesting == kQuote ? end_of_literal(text, at) : at + 1;
    if (nesting == 0) continue;
    if (nesting != kQuote) depth += nesting;
    if (depth <= 0) return depth == 0 ? at : kNowhere;
  }
  return kNowhere;
}

}  // namespace

std::size_t end_of_item(std::string_view text, std::size_t at) {
  return nesting_of(text[at]) == 0 ? at + 1 : end_of_nested(text, at);
}

std::size_t find_outside(std::string_view text, char wanted, bool last) {
  std::size_t found = kNowhere;
  for (std::size_t at = 0; at < text.size();
       at = nesting_of(text[at]) == 0 ? at + 1 : end_of_nested(text, at)) {
    if (text[at] == wanted) found = at;
    if (found != kNowhere && !last) break;
  }
  return found;
}

std::vector<std::string_view> split_outside(std::string_view text, char separator) {
  std::vector<std::string_view> items;
  for (text = trimmed(text); !text.empty();) {
    const std::size_t end = std::min(find_outside(text, separator), text.size());
    items.push_back(trimmed(text.substr(0, end)));
    text = trimmed(text.substr(std::min(end + 1, text.size())));
  }
  return items;
}

std::vector<std::string_view> items_in(std::string_view list) {
  return split_outside(list.size() < 2 ? "" : list.substr(1, list.size() - 2), ',');
}

}  // namespace gitapi::formats::typed
