#include "python/syntax/lexer.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "python/syntax/quotes.h"

namespace gitapi::python::syntax {
namespace {

constexpr CharacterSet kDigits = set_of("0123456789_");

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// No two keywords share a slot, which building the table proves.
constexpr std::size_t slot_of(std::string_view word) {
  const auto code = [](char c) { return static_cast<std::size_t>(static_cast<unsigned char>(c)); };
  return (code(word.front()) * 1 + code(word.back()) * 5 + word.size() * 7) % 256;
}

constexpr auto kKeywords = [] {
  constexpr std::array<std::string_view, 29> kInOrder = {
      "and",    "as",      "assert", "break", "class",  "continue", "def",    "del",  "elif", "else",
      "except", "finally", "for",    "from",  "global", "if",       "import", "in",   "is",   "lambda",
      "not",    "or",      "pass",   "raise", "return", "try",      "while",  "with", "yield"};
  std::array<std::pair<std::string_view, Tok>, 256> table{};
  auto kind = static_cast<int>(Tok::kAnd);
  for (const std::string_view word : kInOrder) {
    if (!table[slot_of(word)].first.empty()) throw std::logic_error("two keywords share a slot");
    table[slot_of(word)] = {word, static_cast<Tok>(kind++)};
  }
  return table;
}();

}  // namespace

void Lexer::read(Token& token) {
  token.indent = -1;
  if (at_line_start_) {
    token.indent = cursor_.next_code();
    at_line_start_ = cursor_.done();
  }
  skip_space();
  token.line = cursor_.line;
  const char* start = cursor_.at;
  token.kind = scan(token);
  token.text = {start, cursor_.at};
}

void Lexer::skip_space() {
  while (!cursor_.done()) {
    const char c = *cursor_.at;
    if (c == ' ' || c == '\t' || c == '\f') {
      ++cursor_.at;
    } else if (c == '#') {
      cursor_.skip_comment();
    } else if (c == '\\') {
      cursor_.join_lines();
    } else if (brackets_ > 0 && is_line_end(c)) {
      cursor_.take_line_end();
    } else {
      return;
    }
  }
}

Tok Lexer::scan(Token& token) {
  if (cursor_.done()) {
    // The last line needs no line end.
    return brackets_ > 0 || std::exchange(at_line_start_, true) ? Tok::kEnd : Tok::kNewline;
  }
  const char c = *cursor_.at;
  if (is_digit(c) || (c == '.' && is_digit(cursor_.peek(1)))) return scan_number();
  if (is_in(kNameCharacters, c)) return scan_word(token);
  if (is_quote(c)) {
    skip_string(cursor_, {});
    return Tok::kString;
  }
  if (!is_line_end(c)) return scan_operator();
  cursor_.take_line_end();
  at_line_start_ = true;
  return Tok::kNewline;
}

Tok Lexer::scan_word(Token& token) {
  const char* start = cursor_.at;
  const char* next = start;
  unsigned bits = 0;
  for (; next != cursor_.end && is_in(kNameCharacters, *next); ++next)
    bits |= static_cast<unsigned char>(*next);
  cursor_.at = next;
  const std::string_view word(start, next);
  if (is_quote(cursor_.peek())) {
    if (const auto prefix = string_prefix(word)) {
      skip_string(cursor_, *prefix);
      return Tok::kString;
    }
  }
  token.is_ascii = bits < 0x80;
  const auto& [keyword, kind] = kKeywords[slot_of(word)];
  return keyword == word ? kind : Tok::kName;
}

// It takes no more than the number, since `1if x else 2` is valid.
Tok Lexer::scan_number() {
  static constexpr CharacterSet kBases = set_of("xXoObB");
  static constexpr CharacterSet kHexDigits = set_of("0123456789abcdefABCDEF_");
  static constexpr CharacterSet kSuffixes = set_of("jJlL");
  if (*cursor_.at == '0' && is_in(kBases, cursor_.peek(1)) && is_in(kHexDigits, cursor_.peek(2))) {
    cursor_.at += 2;
    cursor_.skip_while((cursor_.at[-1] | ' ') == 'x' ? kHexDigits : kDigits);
  } else {
    cursor_.skip_while(kDigits);
    if (cursor_.peek() == '.') {
      ++cursor_.at;
      cursor_.skip_while(kDigits);
    }
    const int digit_at = cursor_.peek(1) == '+' || cursor_.peek(1) == '-' ? 2 : 1;
    if ((cursor_.peek() | ' ') == 'e' && is_digit(cursor_.peek(digit_at))) {
      cursor_.at += digit_at;
      cursor_.skip_while(kDigits);
    }
  }
  if (is_in(kSuffixes, cursor_.peek())) ++cursor_.at;
  return Tok::kNumber;
}

Tok Lexer::scan_operator() {
  const char c = *cursor_.at++;
  const auto take = [&](char wanted) {
    const bool is_there = cursor_.peek() == wanted;
    cursor_.at += static_cast<int>(is_there);
    return is_there;
  };
  const auto or_augmented = [&](Tok kind) { return take('=') ? Tok::kAugmented : kind; };
  const auto bracket = [&](int step, Tok kind) {
    brackets_ += step;
    return kind;
  };
  switch (c) {
    // clang-format off
    case '(': return bracket(1, Tok::kOpenRound);
    case '[': return bracket(1, Tok::kOpenSquare);
    case '{': return bracket(1, Tok::kOpenCurly);
    case ')': return bracket(-1, Tok::kCloseRound);
    case ']': return bracket(-1, Tok::kCloseSquare);
    case '}': return bracket(-1, Tok::kCloseCurly);
    case ',': return Tok::kComma;
    case ';': return Tok::kSemicolon;
    case '~': return Tok::kTilde;
    case '`': return Tok::kBacktick;
    case ':': return take('=') ? Tok::kWalrus : Tok::kColon;
    case '=': return take('=') ? Tok::kComparison : Tok::kAssign;
    case '.': return cursor_.peek(1) == '.' && take('.') && take('.') ? Tok::kEllipsis : Tok::kDot;
    case '-': return take('>') ? Tok::kArrow : or_augmented(Tok::kSign);
    case '+': return or_augmented(Tok::kSign);
    case '*': return or_augmented(take('*') ? Tok::kPower : Tok::kStar);
    case '/': take('/'); return or_augmented(Tok::kDivision);
    case '%': return or_augmented(Tok::kDivision);
    case '@': return or_augmented(Tok::kAt);
    case '|': return or_augmented(Tok::kBar);
    case '^': return or_augmented(Tok::kCaret);
    case '&': return or_augmented(Tok::kAmpersand);
    // clang-format on
    case '<':
    case '>':
      if (take(c)) return or_augmented(Tok::kShift);
      if (!take('=') && c == '<') take('>');
      return Tok::kComparison;
    default:
      if (c == '!' && take('=')) return Tok::kComparison;
      throw SyntaxError(cursor_.line, c > ' ' && c < '\x7F'
                                          ? fmt::format("it has an unexpected '{}'", c)
                                          : fmt::format("it has the control character {:#04x}", int{c}));
  }
}

}  // namespace gitapi::python::syntax
