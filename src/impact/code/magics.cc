#include "impact/code/magics.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "gitapi/model/names.h"
#include "impact/code/lines.h"

namespace gitapi::impact {
namespace {

constexpr auto kTimingMagics = std::to_array<std::string_view>({"time", "timeit", "prun"});
constexpr std::size_t kNoMagic = std::string_view::npos;

// Past the word characters, and past those of `others`.
std::size_t word_end(std::string_view text, std::size_t at, std::string_view others = {}) {
  while (at < text.size() && (is_word_character(text[at]) || others.find(text[at]) != others.npos)) ++at;
  return at;
}

std::size_t space_end(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(" \t\r\n", at), text.size());
}

bool has_at(std::string_view text, std::size_t at, int (*test)(int)) {
  return at < text.size() && test(static_cast<unsigned char>(text[at])) != 0;
}

// Where the Python starts in "%timeit -n 3 f()".
std::size_t timed_code(std::string_view line, std::size_t start) {
  if (!line.substr(start).starts_with('%')) return kNoMagic;
  std::size_t at = word_end(line, start + 1);
  if (std::ranges::count(kTimingMagics, line.substr(start + 1, at - start - 1)) == 0) return kNoMagic;
  for (at = space_end(line, at); line.substr(at).starts_with('-');) {
    const std::string_view option = line.substr(at, word_end(line, at + 1) - at);
    at = space_end(line, at + option.size());
    if ((option == "-n" || option == "-r" || option == "-p") && has_at(line, at, std::isdigit))
      at = space_end(line, word_end(line, at));
  }
  return at < line.size() ? at : kNoMagic;
}

bool starts_magic(std::string_view text) {
  if (text.starts_with('%')) return has_at(text, text.starts_with("%%") ? 2 : 1, std::isalpha);
  if (text.starts_with('?') || (text.starts_with('!') && !text.starts_with("!="))) return true;
  const std::string_view rest = trimmed(text.substr(word_end(text, 0, ".*")));
  return rest == "?" || rest == "??";
}

// At the start, or after "names =".
std::size_t magic_start(std::string_view line, std::size_t start) {
  if (starts_magic(line.substr(start))) return start;
  const std::size_t sign = word_end(line, start, "., ");
  if (sign == start || !line.substr(sign).starts_with('=')) return kNoMagic;
  const std::size_t value = space_end(line, sign + 1);
  return starts_magic(line.substr(value)) ? value : kNoMagic;
}

}  // namespace

bool is_in_other_language(std::string_view cell) {
  cell.remove_prefix(space_end(cell, 0));
  if (!cell.starts_with("%%")) return false;
  const std::string_view name = cell.substr(2, word_end(cell, 2) - 2);
  return std::ranges::count(kTimingMagics, name) == 0 && name != "capture" && name != "debug";
}

std::string blanked(std::string_view text) {
  std::string blank(text);
  std::ranges::replace_if(
      blank, [](char c) { return c != '\r' && c != '\n'; }, ' ');
  return blank;
}

std::string without_magics(std::string_view cell) {
  std::string result(cell);
  const Lines lines(cell);
  bool is_continued = false;
  for (int number = 1; number <= lines.count(); ++number) {
    const std::string_view line = lines.text_of(number);
    const auto overwrite = [&](std::size_t from, std::size_t to, std::string_view start) {
      const std::string blank = blanked(line.substr(from, to - from)).replace(0, start.size(), start);
      result.replace(lines.start_of(number) + from, blank.size(), blank);
    };
    const std::size_t start = space_end(line, 0);
    if (is_continued) {
      overwrite(0, line.size(), "");
    } else if (const std::size_t code = timed_code(line, start); code != kNoMagic) {
      overwrite(start, code, "0;");
      continue;
    } else if (const std::size_t magic = magic_start(line, start); magic != kNoMagic) {
      overwrite(magic, line.size(), "0");
    } else {
      continue;
    }
    is_continued = trimmed(line).ends_with('\\');
  }
  return result;
}

}  // namespace gitapi::impact
