#include "gitapi/report/terminal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cwchar>

#include "gitapi/model/text.h"

namespace gitapi::report {
namespace {

// The colour code that is in force after `text`, given the one that was before it.
std::string_view open_code(std::string_view text, std::string_view before) {
  const auto start = text.rfind('\x1b');
  if (start == std::string_view::npos) return before;
  const std::string_view code = text.substr(start, text.find('m', start) - start + 1);
  return code == "\x1b[m" ? std::string_view() : code;
}

// Up to the first place where a long name, a call or a path may go on in the next line.
std::string_view first_piece(std::string_view word) {
  const auto mark = word.find_first_of(".(/");
  return word.substr(0, word.find_first_not_of(".()/,:", mark));
}

}  // namespace

Ink ink_of(Severity severity) {
  constexpr std::array kInks = {Ink::kCyan, Ink::kGreen, Ink::kYellow, Ink::kBoldRed};
  return kInks[static_cast<std::size_t>(severity)];
}

std::string paint(std::string_view text, Ink ink, bool color) {
  constexpr std::array kCodes = {"", "1", "2", "31", "32", "33", "36", "1;31", "1;32"};
  if (!color || ink == Ink::kPlain || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[m", kCodes[static_cast<std::size_t>(ink)], text);
}

std::size_t columns_of(std::string_view text) {
  // The text is UTF-8 whatever the user's locale is, and the rest of the program keeps the C locale.
  static const locale_t kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", locale_t());
  const locale_t usual = uselocale(kUtf8);
  std::size_t columns = 0;
  while (!text.empty()) {
    std::size_t size = 1;
    if (text.front() == '\x1b') {
      size = std::min(text.find('m'), text.size() - 1) + 1;
    } else {
      wchar_t character = 0;
      std::mbstate_t state{};
      const std::size_t read = std::mbrtowc(&character, text.data(), text.size(), &state);
      const int width = read > text.size() ? -1 : wcwidth(character);
      if (read > 0 && read <= text.size()) size = read;
      columns += width < 0 ? 1 : static_cast<std::size_t>(width);
    }
    text.remove_prefix(size);
  }
  uselocale(usual);
  return columns;
}

std::string wrap(std::string_view lead, std::string_view text, std::size_t indent, std::size_t width) {
  std::string lines(lead);
  if (width == 0) return (lines += text) += '\n';
  std::size_t column = columns_of(lead);
  std::size_t spaces = 0;
  std::string_view code;
  const auto put = [&](std::string_view piece, std::size_t needed) {
    const std::size_t columns = columns_of(piece);
    const bool opens = piece.data() == text.data();
    const std::size_t start = std::min(indent, width - std::min(width, columns));
    if (opens && column + columns > width && trimmed(lead).empty()) {
      column = std::min(column, start);
      lines.assign(column, ' ');
    } else if ((!opens || start < column) && column + spaces + needed > width) {
      column = start;
      lines.erase(lines.find_last_not_of(' ') + 1);
      // A pager forgets the colour at the end of a line.
      lines += fmt::format("{}\n{:{}}{}", code.empty() ? "" : "\x1b[m", "", column, code);
      spaces = 0;
    }
    lines.append(spaces, ' ') += piece;
    column += spaces + columns;
    spaces = 0;
    code = open_code(piece, code);
  };
  for (std::string_view word : split(text, ' ')) {
    const std::size_t columns = columns_of(word);
    if (std::min(indent, column + spaces) + columns > width) {
      while (!word.empty()) {
        const std::string_view piece = first_piece(word);
        put(piece, columns_of(piece));
        word.remove_prefix(piece.size());
      }
    } else if (!word.empty()) {
      const std::string_view rest = text.substr(static_cast<std::size_t>(word.data() - text.data()));
      put(word, spaces > 1 ? columns_of(rest.substr(0, rest.find("  "))) : columns);
    }
    ++spaces;
  }
  return lines += '\n';
}

std::string shortened(std::string_view text, std::size_t columns) {
  if (columns_of(text) <= columns) return std::string(text);
  while (text.find(' ') != std::string_view::npos && columns_of(text) >= columns) text = parent_of(text, ' ');
  return std::string(trimmed(text)) + "\u2026";
}

}  // namespace gitapi::report
