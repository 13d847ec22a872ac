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

bool is_ascii(std::string_view text) {
  std::uint64_t bits = 0;
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    bits |= word;
  }
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return (bits & 0x8080808080808080) == 0;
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
      const auto end = std::ranges::find_if_not(
          rest, [](char c) { return c > 0 && (is_in(kNameCharacters, c) || c == '-' || c == '.'); });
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
  if (is_ascii(decoded.text)) return decoded;

  Recoded recoded = recode(decoded.text, iconv_name(decoded.encoding), "UTF-8");
  if (!recoded.is_known) {
    return {.error = Problem{1, fmt::format("it declares the unknown encoding {}", decoded.encoding.name)}};
  }
  if (!recoded.is_whole) {
    const auto line = static_cast<int>(1 + std::ranges::count(recoded.text, '\n'));
    return {.error = Problem{line, fmt::format("it is not {}", decoded.encoding.name)}};
  }
  if (recoded.text != decoded.text) decoded.text = storage = std::move(recoded.text);
  return decoded;
}

std::optional<std::string> encode(std::string_view text, const Encoding& encoding) {
  std::string bytes(encoding.has_mark ? kMark : "");
  if (is_ascii(text)) return bytes += text;
  const Recoded recoded = recode(text, "UTF-8", iconv_name(encoding));
  return recoded.is_whole ? std::optional(bytes += recoded.text) : std::nullopt;
}

}  // namespace gitapi::python::syntax
