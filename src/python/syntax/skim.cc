#include "python/syntax/skim.h"

#include <algorithm>
#include <array>

#include "gitapi/python/syntax/parse.h"
#include "python/syntax/quotes.h"

namespace gitapi::python::syntax {
namespace {

constexpr CharacterSet kBlanks = set_of(" \t\f");

struct Line {
  std::string_view code;
  std::string_view targets;  // what stands before its last plain =
  bool is_lone_string = false;
  bool is_odd = false;  // it is left to the parser, as for a semicolon or a wrong bracket
};

bool is_plain_assignment(const Cursor& cursor, const char* first) {
  static constexpr CharacterSet kOperatorEnds = set_of("=!<>:+-*/%&|^@");
  return cursor.peek(1) != '=' && cursor.at != first && !is_in(kOperatorEnds, cursor.at[-1]);
}

Line take_line(Cursor& cursor) {
  static constexpr CharacterSet kStops = set_of("\"'#\\\r\n()[]{}=;");
  static constexpr CharacterSet kPlainPrefixes = set_of("rRuU");
  const char* first = cursor.at;
  const char* comment = nullptr;
  const char* first_string_end = nullptr;
  std::array<char, kMaxDepth> closers;
  std::size_t depth = 0;
  Line line;
  for (cursor.skip_to(kStops); !cursor.done(); cursor.skip_to(kStops)) {
    const char c = *cursor.at;
    if (is_line_end(c)) {
      if (depth == 0) break;
      cursor.take_line_end();
    } else if (is_quote(c)) {
      const bool is_first = cursor.at == first || (cursor.at - first == 1 && is_in(kPlainPrefixes, *first));
      skip_string_and_find_prefix(cursor, first);
      if (is_first) first_string_end = cursor.at;
    } else if (c == '#') {
      if (depth == 0) comment = cursor.at;
      cursor.skip_comment();
    } else if (c == '\\') {
      cursor.join_lines();
    } else {
      if (c == '=') {
        if (depth == 0 && is_plain_assignment(cursor, first)) line.targets = {first, cursor.at};
      } else if (c == '(' || c == '[' || c == '{') {
        if (depth == closers.size()) return {.is_odd = true};
        closers[depth++] = c == '(' ? ')' : c == '[' ? ']' : '}';
      } else if (depth == 0 || closers[--depth] != c) {
        return {.is_odd = true};
      }
      ++cursor.at;
    }
  }
  const char* last = comment != nullptr ? comment : cursor.at;
  while (last != first && is_in(kBlanks, last[-1])) --last;
  if (!cursor.done()) cursor.take_line_end();
  line.code = {first, last};
  line.is_lone_string = first_string_end == last;
  const bool may_join_strings = first_string_end != nullptr && !line.is_lone_string && is_quote(last[-1]);
  line.is_odd = depth != 0 || may_join_strings;
  return line;
}

std::string_view leading_word(std::string_view code) {
  Cursor cursor{code.data(), code.data() + code.size()};
  cursor.skip_while(kNameCharacters);
  return {code.data(), cursor.at};
}

bool has_attribute_of(std::string_view code, std::string_view receiver) {
  for (auto at = code.find(receiver); at != std::string_view::npos; at = code.find(receiver, at + 1)) {
    const bool starts_word = at == 0 || !is_in(kNameCharacters, code[at - 1]);
    if (starts_word && code.substr(at + receiver.size()).starts_with('.')) return true;
  }
  return false;
}

bool may_store(const Line& line, std::string_view word, std::string_view receiver) {
  if (receiver.empty()) return false;
  if (has_attribute_of(line.targets, receiver)) return true;
  if (word == receiver) {
    const std::string_view rest = line.code.substr(std::min(word.size() + 1, line.code.size()));
    return rest.substr(leading_word(rest).size()).starts_with(':');
  }
  if (word == "for") return has_attribute_of(line.code.substr(0, line.code.find(" in ")), receiver);
  if (word == "async") return has_attribute_of(line.code, receiver);
  const auto as = word == "with" ? line.code.find(" as ") : std::string_view::npos;
  return as != std::string_view::npos && has_attribute_of(line.code.substr(as), receiver);
}

bool continues_statement(std::string_view word) {
  return word == "else" || word == "elif" || word == "except" || word == "finally";
}

bool may_open_block(std::string_view word) {
  constexpr std::array<std::string_view, 7> kOpeners = {"if", "for", "while", "with", "try", "async", "case"};
  return continues_statement(word) || std::ranges::find(kOpeners, word) != kOpeners.end();
}

bool defines(const Line& line, std::string_view word) {
  return word == "def" || word == "class" ||
         (word == "async" && line.code.find("def") != std::string_view::npos);
}

}  // namespace

Skimmed skim_body(Cursor cursor, int header_indent, std::string_view receiver,
                  std::vector<StoreLine>& stores) {
  constexpr Skimmed kInDoubt{.must_be_parsed = true};
  Skimmed skimmed;
  const int body_indent = cursor.next_code();
  if (body_indent <= header_indent) return kInDoubt;
  const char* after_docstring = cursor.at;
  for (int indent = body_indent; indent > header_indent; indent = cursor.next_code()) {
    const Cursor start = cursor;
    const Line line = take_line(cursor);
    const std::string_view word = leading_word(line.code);
    if (line.is_odd || indent < body_indent || defines(line, word)) return kInDoubt;
    if (may_store(line, word, receiver)) {
      if (may_open_block(word)) return kInDoubt;
      stores.push_back({start, indent > body_indent});
    }
    if (skimmed.code_end == nullptr && line.is_lone_string) {
      after_docstring = line.code.data() + line.code.size();
    } else if (indent == body_indent && !continues_statement(word)) {
      ++skimmed.statements;
      skimmed.last = line.code;
    }
    skimmed.behind = cursor;
    skimmed.code_end = line.code.data() + line.code.size();
  }
  const std::string_view code(after_docstring, skimmed.code_end);
  return code.find("yield") == std::string_view::npos ? skimmed : kInDoubt;
}

}  // namespace gitapi::python::syntax
