#include "formats/typed/source/scanner.h"

#include <algorithm>
#include <array>

#include "formats/shared/source_text.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/names.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed::source {
namespace {

bool continues_word(char c) { return is_word_character(c) || static_cast<unsigned char>(c) >= 0x80; }

// The bytes that matter inside a body.
constexpr auto kStops = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view("(){}[]\"'`/#")) table[static_cast<unsigned char>(c)] = true;
  return table;
}();

std::string_view directive_at(std::string_view text) {
  text = trimmed(text.substr(1, 15));
  return {text.begin(), std::ranges::find_if_not(text, is_word_character)};
}

}  // namespace

Scanner Scanner::ahead() const {
  Scanner copy = *this;
  copy.next();
  return copy;
}

std::string_view Scanner::take() {
  const std::string_view text = token_.text;
  next();
  return text;
}

bool Scanner::accept(std::string_view text) {
  if (!at(text)) return false;
  next();
  return true;
}

std::string_view Scanner::skip() {
  const std::size_t start = token_.start;
  if (at("(") || at("[") || at("{")) pass_group(0);
  next();
  return since(start);
}

std::size_t Scanner::skip_angles() {
  if (!accept("<")) return 0;
  std::size_t items = 1;
  for (int depth = 1; depth > 0 && !at_end() && !at(";") && !at("{") && !at("}"); skip()) {
    depth += static_cast<int>(at("<")) - static_cast<int>(at(">"));
    if (depth == 1 && at(",")) ++items;
  }
  return items;
}

std::string Scanner::take_dotted_name() {
  std::string name;
  while (at_word()) {
    name += take();
    if (!accept(".")) break;
    name += '.';
  }
  return name;
}

std::string_view Scanner::since(std::size_t start) const {
  return last_end_ > start ? text_.substr(start, last_end_ - start) : std::string_view();
}

int Scanner::line() {
  line_ += count_lines(text_.substr(counted_to_, token_.start - counted_to_));
  counted_to_ = token_.start;
  return line_;
}

void Scanner::fail() {
  has_failed_ = true;
  at_ = text_.size();
  token_ = {.start = at_};
}

void Scanner::next() {
  last_end_ = at_;
  passed_branchings_ = branchings_;
  bool starts_line = at_ == 0;
  while (at_ < text_.size()) {
    const char c = text_[at_];
    if (c == '\0') {
      fail();
    } else if (static_cast<unsigned char>(c) <= ' ') {
      starts_line |= c == '\n';
      ++at_;
    } else if (c == '#') {
      pass_directive(false);
    } else if (!pass_comment()) {
      break;
    }
  }
  const std::size_t start = at_;
  token_ = {.start = start, .starts_line = starts_line};
  if (at_ == text_.size()) return;
  // C# puts `@` and `$` before a string's quote, and Kotlin only `$`.
  std::size_t prefix = 0;
  while (prefix < 8 && (peek(prefix) == '$' || (peek(prefix) == '@' && !is_kotlin_))) ++prefix;
  const char c = peek(0);
  if (peek(prefix) == '"' || c == '\'' || c == '`') {
    at_ += prefix;
    pass_literal(0);
    if (has_failed_) return;
    token_.kind = c == '`' ? Token::Kind::kWord : Token::Kind::kLiteral;
    token_.is_quoted = true;
    token_.text = c == '`' ? text_.substr(start + 1, at_ - start - 2) : text_.substr(start, at_ - start);
  } else if (continues_word(peek(prefix))) {
    for (at_ += prefix; continues_word(peek(0)) || peek(0) == '$';) ++at_;
    token_.kind = Token::Kind::kWord;
    token_.is_quoted = c == '@';
    token_.text = text_.substr(start, at_ - start).substr(c == '@' ? 1 : 0);
  } else {
    const bool is_pair = (c == (is_kotlin_ ? '-' : '=') && peek(1) == '>') || (c == ':' && peek(1) == ':');
    token_.kind = Token::Kind::kSign;
    token_.text = text_.substr(start, is_pair ? 2 : 1);
    at_ += token_.text.size();
  }
}

void Scanner::pass_line() { at_ = std::min(text_.find('\n', at_), text_.size()); }

bool Scanner::pass_comment() {
  if (peek(0) != '/' || (peek(1) != '/' && peek(1) != '*')) return false;
  if (peek(1) == '/') {
    pass_line();
    return true;
  }
  // Kotlin's comments nest.
  at_ += 2;
  for (int depth = 1; depth > 0;) {
    const std::size_t from = at_;
    const std::size_t slash = text_.find('/', from);
    if (slash == std::string_view::npos) {
      fail();
      break;
    }
    at_ = slash + 1;
    if (slash > from && text_[slash - 1] == '*') {
      --depth;
    } else if (is_kotlin_ && peek(0) == '*') {
      ++depth;
      ++at_;
    }
  }
  return true;
}

// In a body, each branch may open the same brace, so only the first is read.
void Scanner::pass_directive(bool skips_branches) {
  const std::string_view name = directive_at(text_.substr(at_));
  const bool is_other_branch = name == "else" || name == "elif";
  pass_line();
  if (!skips_branches) {
    if (is_other_branch || name == "if" || name == "endif") ++branchings_;
    return;
  }
  for (int depth = is_other_branch ? 1 : 0; depth > 0 && at_ < text_.size(); pass_line()) {
    at_ = std::min(text_.find_first_not_of(" \t\n", at_), text_.size());
    const std::string_view inner = peek(0) == '#' ? directive_at(text_.substr(at_)) : "";
    depth += static_cast<int>(inner == "if") - static_cast<int>(inner == "endif");
  }
}

// It starts past the opening bracket.
void Scanner::pass_group(int nesting) {
  for (std::size_t depth = 1; depth > 0;) {
    while (at_ < text_.size() && !kStops[static_cast<unsigned char>(text_[at_])]) ++at_;
    if (at_ == text_.size() || nesting > kMaxNesting) return fail();
    const char c = text_[at_];
    if (c == '"' || c == '\'' || c == '`') {
      pass_literal(nesting);
    } else if (c == '#' && nesting == 0) {
      pass_directive(true);
    } else if (!pass_comment()) {
      if (c == '(' || c == '[' || c == '{') ++depth;
      if (c == ')' || c == ']' || c == '}') --depth;
      ++at_;
    }
  }
}

// It starts at the quote, after any prefix.
void Scanner::pass_literal(int nesting) {
  const char quote = text_[at_];
  std::size_t dollars = 0;
  bool is_verbatim = false;
  for (std::size_t before = at_; quote == '"' && before > 0; --before) {
    if (text_[before - 1] != '$' && text_[before - 1] != '@') break;
    dollars += static_cast<std::size_t>(text_[before - 1] == '$');
    is_verbatim |= text_[before - 1] == '@' && !is_kotlin_;
  }
  if (is_kotlin_ && quote == '"') dollars = std::max<std::size_t>(dollars, 1);
  if (!is_verbatim && text_.substr(at_).starts_with(R"(""")")) return pass_raw_string(dollars, nesting);
  for (++at_; at_ < text_.size() && (is_verbatim || text_[at_] != '\n');) {
    const char c = text_[at_];
    const bool is_doubled = peek(1) == c && ((is_verbatim && c == '"') || (!is_kotlin_ && c == '{'));
    if (is_doubled || (c == '\\' && !is_verbatim && quote != '`')) {
      at_ = std::min(at_ + 2, text_.size());
    } else if (c == quote) {
      ++at_;
      return;
    } else if (!pass_template(dollars, nesting)) {
      ++at_;
    }
  }
  fail();
}

// C# ends it with as many quotes as it began with, which the code in it cannot hold.
void Scanner::pass_raw_string(std::size_t dollars, int nesting) {
  const auto run = [&] { return std::min(text_.find_first_not_of('"', at_), text_.size()) - at_; };
  const std::size_t quotes = is_kotlin_ ? 3 : run();
  for (at_ += quotes; at_ < text_.size();) {
    if (const std::size_t found = run(); found > 0) {
      at_ += found;
      if (found >= quotes) return;
    } else if (!is_kotlin_ || !pass_template(dollars, nesting)) {
      ++at_;
    }
  }
  fail();
}

// The code in a string: `${...}` in Kotlin, and `{...}` in C#.
bool Scanner::pass_template(std::size_t dollars, int nesting) {
  if (dollars == 0 || peek(0) != '{') return false;
  for (std::size_t back = 1; is_kotlin_ && back <= dollars; ++back) {
    if (text_[at_ - back] != '$' || text_[at_ - back - 1] == '\\') return false;
  }
  ++at_;
  pass_group(nesting + 1);
  return true;
}

}  // namespace gitapi::formats::typed::source
