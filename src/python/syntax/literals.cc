// The value of a string literal, and a literal for a value.
#include <fmt/format.h>
#include <utf8proc.h>

#include <array>
#include <charconv>

#include "gitapi/python/syntax/spelling.h"
#include "python/syntax/lexer.h"
#include "python/syntax/quotes.h"

namespace gitapi::python::syntax {
namespace {

constexpr std::string_view kEscapes = "\\'\"abfnrtv";
constexpr std::string_view kEscaped = "\\'\"\a\b\f\n\r\t\v";

// Behind the backslash. It takes nothing where no number follows.
bool take_numbered(Cursor& cursor, bool bytes, std::string& value) {
  const char c = cursor.peek();
  const bool is_hex = c == 'x' || (!bytes && (c == 'u' || c == 'U'));
  const char* digits = cursor.at + static_cast<int>(is_hex);
  const std::ptrdiff_t most = !is_hex ? 3 : c == 'x' ? 2 : c == 'u' ? 4 : 8;
  unsigned number = 0;
  const char* end =
      std::from_chars(digits, digits + std::min(most, cursor.end - digits), number, is_hex ? 16 : 8).ptr;
  if (end == digits || number > 0x10FFFF) return false;
  cursor.at = end;
  if (bytes) {
    value += static_cast<char>(number);
  } else {
    std::array<utf8proc_uint8_t, 4> encoded{};
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(number), encoded.data());
    value.append(encoded.begin(), encoded.begin() + size);
  }
  return true;
}

void add_literal(std::string_view literal, std::string& value) {
  auto [prefix, cursor] = open_literal(literal, 1);
  const int quotes = cursor.peek(1) == *cursor.at && cursor.peek(2) == *cursor.at ? 3 : 1;
  cursor.at += quotes;
  cursor.end -= quotes;
  while (!cursor.done()) {
    if (is_line_end(*cursor.at)) {
      cursor.take_line_end();
      value += '\n';
    } else if (const char c = *cursor.at++; c != '\\' || prefix.raw) {
      value += c;
    } else if (is_line_end(cursor.peek())) {
      cursor.take_line_end();
    } else if (const auto known = kEscapes.find(cursor.peek()); known != std::string_view::npos) {
      value += kEscaped[known];
      ++cursor.at;
    } else if (!take_numbered(cursor, prefix.bytes, value)) {
      // Python keeps an unknown escape. One that names a character stays as written too.
      value += '\\';
    }
  }
}

}  // namespace

std::string string_value(const Expr& literal) {
  Lexer lexer({literal.text.data(), literal.text.data() + literal.text.size()}, Lexer::Start::kInBrackets);
  std::string value;
  for (Token token = lexer.next(); token.kind == Tok::kString; token = lexer.next())
    add_literal(token.text, value);
  return value;
}

std::string string_literal(std::string_view value, bool bytes) {
  const auto has = [&](char c) { return value.find(c) != std::string_view::npos; };
  const char quote = has('\'') && !has('"') ? '"' : '\'';
  std::string text = bytes ? "b" : "";
  text += quote;
  for (const char c : value) {
    const auto code = static_cast<unsigned char>(c);
    if (c == quote || c == '\\' || c == '\n' || c == '\r' || c == '\t') {
      (text += '\\') += kEscapes[kEscaped.find(c)];
    } else if (code < ' ' || code == 0x7F || (bytes && code > 0x7F)) {
      text += fmt::format("\\x{:02x}", code);
    } else {
      text += c;
    }
  }
  return text += quote;
}

}  // namespace gitapi::python::syntax
