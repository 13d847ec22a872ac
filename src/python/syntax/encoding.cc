#include "gitapi/python/syntax/encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "gitapi/model/recode.h"
#include "gitapi/model/text.h"
#include "python/syntax/cursor.h"

namespace gitapi::python::syntax {
namespace {

constexpr std::string_view kMark = "\xEF\xBB\xBF";

// From the first byte outside ASCII to the last, which in most files is little or nothing.
std::string_view beyond_ascii(std::string_view text) {
  const auto is_ascii = [](const char* at) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    return (word & 0x8080808080808080) == 0;
  };
  while (text.size() >= 8 && is_ascii(text.data())) text.remove_prefix(8);
  while (text.size() >= 8 && is_ascii(text.data() + text.size() - 8)) text.remove_suffix(8);
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; }) ? std::string_view() : text;
}

// A comment counts on the first line, and on the second below a line without code.
std::string_view declared_encoding(std::string_view bytes) {
  static constexpr CharacterSet kSpaces = set_of(" \t\f");
  Cursor cursor{bytes.data(), bytes.data() + bytes.size()};
  for (; cursor.line <= 2; cursor.take_line_end()) {
    cursor.skip_while(kSpaces);
    const char* start = cursor.at;
    if (cursor.peek() == '#') cursor.skip_comment();
    const std::string_view comment(start, cursor.at);
    const auto at = std::min(comment.find("coding:"), comment.find("coding="));
    if (at != std::string_view::npos) {
      const std::string_view rest = trimmed(comment.substr(at + std::strlen("coding:")));
      const auto end = std::ranges::find_if_not(rest, [](char c) {
        return static_cast<unsigned char>(c) < 0x80 && (is_in(kNameCharacters, c) || c == '-' || c == '.');
      });
      if (end != rest.begin()) return {rest.begin(), end};
    }
    if (!is_line_end(cursor.peek())) break;
  }
  return {};
}

// Where Python and iconv differ on what a name means.
std::string iconv_name(const Encoding& encoding) {
  const std::string name = replaced(lower_case(encoding.name), "_", "-");
  if (is_within(name, "utf-8", '-') || name == "utf8") return "UTF-8";
  if (is_within(name, "latin-1", '-') || is_within(name, "iso-8859-1", '-') || name == "iso-latin-1")
    return "LATIN1";
  if (name == "shift-jis" || name == "sjis") return "CP932";
  return name == "mac-roman" ? "MACINTOSH" : replaced(name, "latin-", "latin");
}

}  // namespace

Decoded decode(std::string_view bytes, std::string& storage) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return {.error = Problem{1, "it is saved as UTF-16, which Python does not read"}};
  }
  Decoded decoded{.text = bytes, .encoding = {.has_mark = bytes.starts_with(kMark)}};
  if (decoded.encoding.has_mark) decoded.text.remove_prefix(kMark.size());
  if (const std::string_view name = declared_encoding(decoded.text); !name.empty())
    decoded.encoding.name = name;
  const std::string_view odd_part = beyond_ascii(decoded.text);
  const std::string from = iconv_name(decoded.encoding);
  if (odd_part.empty() || (from == "UTF-8" && recode(odd_part, from, from).is_whole)) return decoded;

  Recoded recoded = recode(decoded.text, from, "UTF-8");
  if (!recoded.is_known) {
    return {.error = Problem{1, fmt::format("it declares the unknown encoding {}", decoded.encoding.name)}};
  }
  if (!recoded.is_whole) {
    const auto line = static_cast<int>(1 + std::ranges::count(recoded.text, '\n'));
    return {.error = Problem{line, fmt::format("it is not {}", decoded.encoding.name)}};
  }
  decoded.text = storage = std::move(recoded.text);
  return decoded;
}

std::optional<std::string> encode(std::string_view text, const Encoding& encoding) {
  std::string bytes(encoding.has_mark ? kMark : "");
  if (beyond_ascii(text).empty()) return bytes += text;
  const Recoded recoded = recode(text, "UTF-8", iconv_name(encoding));
  return recoded.is_whole ? std::optional(bytes += recoded.text) : std::nullopt;
}

}  // namespace gitapi::python::syntax
