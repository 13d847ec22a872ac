#include "impact/code/imports.h"

#include <algorithm>
#include <cstring>

#include "gitapi/model/names.h"

namespace gitapi::impact {
namespace {

bool is_name_byte(char c) { return is_word_character(c) || (c & 0x80) != 0; }

// Takes the dotted name that comes next, after any spaces, and gives its first part.
std::string_view take_top(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\\\r\n"), rest.size()));
  const auto* end = std::ranges::find_if_not(rest, [](char c) { return is_name_byte(c) || c == '.'; });
  const std::string_view dotted(rest.begin(), end);
  rest.remove_prefix(dotted.size());
  return dotted.substr(0, dotted.find('.'));
}

// memmem is several times as fast as `find` where a word starts with a common letter.
template <typename Read>
void after_each(std::string_view text, std::string_view word, const Read& read) {
  while (const void* found = memmem(text.data(), text.size(), word.data(), word.size())) {
    text.remove_prefix(static_cast<std::size_t>(static_cast<const char*>(found) - text.data()) + word.size());
    read(text);
  }
}

}  // namespace

void add_imported_names(std::string_view text, std::set<std::string>& names) {
  if (text.empty()) return;
  after_each(text, "from", [&](std::string_view rest) {
    const std::string_view top = take_top(rest);
    if (take_top(rest) == "import") names.emplace(top);
  });
  const auto add_quoted = [&](std::string_view rest) {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
    if (!rest.starts_with('"') && !rest.starts_with('\'')) return;
    rest.remove_prefix(1);
    names.emplace(take_top(rest));
  };
  for (const char* call : {"import_module(", "patch(", "setattr("}) after_each(text, call, add_quoted);
  after_each(text, "import", [&](std::string_view rest) {
    // What follows `from x import` is no top-level module.
    const std::string_view before = text.substr(0, text.size() - rest.size());
    const std::string_view near = before.substr(before.size() - std::min<std::size_t>(before.size(), 256));
    if (near.substr(near.find_last_of("\r\n;:") + 1).find("from ") != near.npos) return;
    for (bool has_more = !rest.empty() && !is_name_byte(rest[0]); has_more;) {
      names.emplace(take_top(rest));
      if (std::string_view ahead = rest; take_top(ahead) == "as" && !take_top(ahead).empty()) rest = ahead;
      has_more = take_top(rest).empty() && rest.starts_with(',');
      if (has_more) rest.remove_prefix(1);
    }
  });
  names.erase("");
}

}  // namespace gitapi::impact
