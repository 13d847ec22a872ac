#include "python/syntax/quotes.h"

#include <fmt/format.h>

namespace gitapi::python::syntax {
namespace {

// Each level is scanned again when it is parsed.
constexpr int kMaxFieldDepth = 32;

Prefix prefix_before(const char* quote, const char* first) {
  const char* start = quote;
  while (start != first && quote - start < 3 && is_in(kNameCharacters, start[-1])) --start;
  return string_prefix({start, quote}).value_or(Prefix());
}

class StringScanner {
 public:
  StringScanner(Cursor& cursor, Prefix prefix, std::vector<Cursor>* fields, int depth)
      : cursor_(cursor),
        prefix_(prefix),
        fields_(fields),
        depth_(depth),
        quote_(*cursor.at),
        is_long_(cursor.peek(1) == quote_ && cursor.peek(2) == quote_),
        first_line_(cursor.line) {}

  void scan() {
    cursor_.at += is_long_ ? 3 : 1;
    scan_text(false);
    cursor_.at += is_long_ ? 3 : 1;
  }

 private:
  [[noreturn]] void fail(const char* what) const {
    throw SyntaxError(first_line_, fmt::format("{} is never closed", what));
  }

  bool at_closing_quote() const {
    return *cursor_.at == quote_ && (!is_long_ || (cursor_.peek(1) == quote_ && cursor_.peek(2) == quote_));
  }

  // Stops at the closing quote or, in a field's format, at the closing brace.
  void scan_text(bool in_format) {
    static constexpr CharacterSet kPlainStops = set_of("\"'\\\r\n");
    static constexpr CharacterSet kFormattedStops = set_of("\"'\\\r\n{}");
    while (true) {
      cursor_.skip_to(prefix_.formatted ? kFormattedStops : kPlainStops);
      if (cursor_.done()) fail("a string");
      const char c = *cursor_.at;
      if (in_format && c == '}') return;
      if (at_closing_quote()) return in_format ? fail("a field of an f-string") : void();
      if (c == '\\') {
        scan_escape();
      } else if (is_line_end(c)) {
        if (!is_long_ && !in_format) fail("a string");
        cursor_.take_line_end();
      } else if (c == '{' && (in_format || cursor_.peek(1) != '{')) {
        scan_field();
      } else {
        cursor_.at += c == '{' ? 2 : 1;
      }
    }
  }

  void scan_escape() {
    static constexpr CharacterSet kNameEnds = set_of("}\"'\r\n");
    ++cursor_.at;
    const char c = cursor_.peek();
    if (is_line_end(c)) {
      cursor_.take_line_end();
    } else if (prefix_.formatted && !prefix_.raw && c == 'N' && cursor_.peek(1) == '{') {
      cursor_.skip_to(kNameEnds);
      if (cursor_.peek() == '}') ++cursor_.at;
    } else if (!cursor_.done() && c != '{' && c != '}') {
      ++cursor_.at;
    }
  }

  void scan_field() {
    if (++depth_ > kMaxFieldDepth) {
      throw SyntaxError(cursor_.line, fmt::format("f-strings nest more than {} deep", kMaxFieldDepth));
    }
    ++cursor_.at;
    const Cursor code = cursor_;
    scan_code();
    if (fields_ != nullptr) fields_->push_back({code.at, cursor_.at, code.line});
    if (*cursor_.at != '}') scan_text(true);
    ++cursor_.at;
    --depth_;
  }

  // A field has its own quotes, comments and lines (PEP 701). It stops at what ends the expression.
  void scan_code() {
    static constexpr CharacterSet kStops = set_of("\"'#\r\n()[]{}:!");
    const char* first = cursor_.at;
    for (int brackets = 0;;) {
      cursor_.skip_to(kStops);
      if (cursor_.done()) fail("a field of an f-string");
      const char c = *cursor_.at;
      if (brackets == 0 && (c == '}' || c == ':' || (c == '!' && cursor_.peek(1) != '='))) return;
      if (is_quote(c)) {
        StringScanner(cursor_, prefix_before(cursor_.at, first), nullptr, depth_).scan();
      } else if (c == '#') {
        cursor_.skip_comment();
      } else if (is_line_end(c)) {
        cursor_.take_line_end();
      } else {
        brackets += c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
        ++cursor_.at;
      }
    }
  }

  Cursor& cursor_;
  Prefix prefix_;
  std::vector<Cursor>* fields_;
  int depth_;
  char quote_;
  bool is_long_;
  int first_line_;
};

}  // namespace

std::optional<Prefix> string_prefix(std::string_view letters) {
  Prefix prefix;
  bool has_sort = false;
  for (const char letter : letters) {
    const char c = static_cast<char>(letter | ' ');
    if (c == 'r' && !prefix.raw) {
      prefix.raw = true;
    } else if ((c == 'b' || c == 'f' || c == 't' || c == 'u') && !has_sort) {
      has_sort = true;
      prefix.bytes = c == 'b';
      prefix.formatted = c == 'f' || c == 't';
    } else {
      return std::nullopt;
    }
  }
  return prefix;
}

std::pair<Prefix, Cursor> open_literal(std::string_view literal, int line) {
  Cursor cursor{literal.data(), literal.data() + literal.size(), line};
  cursor.skip_while(kNameCharacters);
  return {prefix_before(cursor.at, literal.data()), cursor};
}

void skip_string(Cursor& cursor, Prefix prefix, std::vector<Cursor>* fields) {
  StringScanner(cursor, prefix, fields, 0).scan();
}

void skip_string_and_find_prefix(Cursor& cursor, const char* first) {
  skip_string(cursor, prefix_before(cursor.at, first));
}

}  // namespace gitapi::python::syntax
