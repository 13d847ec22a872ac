#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

// What the lexer and the skipping of bodies share: moving over characters.
namespace gitapi::python::syntax {

// Thrown inside the parser, and caught where it is entered.
struct SyntaxError : std::runtime_error {
  SyntaxError(int where, const std::string& reason) : std::runtime_error(reason), line(where) {}
  int line;
};

using CharacterSet = std::array<bool, 256>;

constexpr CharacterSet set_of(std::string_view characters) {
  CharacterSet set{};
  for (const char c : characters) set[static_cast<unsigned char>(c)] = true;
  return set;
}

inline constexpr CharacterSet kNameCharacters = [] {
  CharacterSet set = set_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
  for (std::size_t c = 0x80; c < set.size(); ++c) set[c] = true;
  return set;
}();

inline bool is_in(const CharacterSet& set, char c) { return set[static_cast<unsigned char>(c)]; }
inline bool is_line_end(char c) { return c == '\n' || c == '\r'; }
inline bool is_quote(char c) { return c == '"' || c == '\''; }

struct Cursor {
  const char* at = nullptr;
  const char* end = nullptr;
  int line = 1;

  bool done() const { return at == end; }
  char peek(std::ptrdiff_t ahead = 0) const { return end - at > ahead ? at[ahead] : '\0'; }

  void skip_to(const CharacterSet& stops) {
    const char* next = at;
    while (next != end && !is_in(stops, *next)) ++next;
    at = next;
  }
  void skip_while(const CharacterSet& set) {
    const char* next = at;
    while (next != end && is_in(set, *next)) ++next;
    at = next;
  }

  // CR, LF and CRLF each end a line.
  void take_line_end() {
    at += *at == '\r' && peek(1) == '\n' ? 2 : 1;
    ++line;
  }
  void skip_comment() {
    static constexpr CharacterSet kLineEnds = set_of("\r\n");
    skip_to(kLineEnds);
  }
  // At a backslash outside strings.
  void join_lines() {
    ++at;
    if (!is_line_end(peek())) throw SyntaxError(line, "a backslash is not at the end of its line");
    take_line_end();
  }

  // From the start of a line to the next code, over blank lines and comments. It gives the indentation there,
  // with tabs as Python 2 counted them, or -1 at the end.
  int next_code() {
    for (int column = 0; !done();) {
      if (*at == ' ') {
        const int run = end - at >= 4 && std::memcmp(at, "    ", 4) == 0 ? 4 : 1;
        column += run;
        at += run;
      } else if (*at == '\t' || *at == '\f') {
        column = *at == '\t' ? column / 8 * 8 + 8 : 0;
        ++at;
      } else if (*at == '#') {
        skip_comment();
      } else if (is_line_end(*at)) {
        take_line_end();
        column = 0;
      } else if (*at == '\\' && is_blank_after_joining()) {
        join_lines();
      } else {
        return column;
      }
    }
    return -1;
  }

 private:
  bool is_blank_after_joining() const {
    static constexpr CharacterSet kSpaces = set_of(" \t\f");
    Cursor ahead = *this;
    ahead.join_lines();
    ahead.skip_while(kSpaces);
    return ahead.done() || is_line_end(*ahead.at) || *ahead.at == '#';
  }
};

}  // namespace gitapi::python::syntax
