#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gitapi::formats::typed::source {

struct Token {
  enum class Kind { kEnd, kWord, kSign, kLiteral };
  Kind kind = Kind::kEnd;
  std::string_view text;     // a word's is without its backticks or its `@`
  std::size_t start = 0;     // in the whole text
  bool is_quoted = false;    // so it is no keyword
  bool starts_line = false;  // no token comes before it on its line
};

// The tokens of Kotlin and C#, one at a time. Most of a file is bodies, which it passes without making
// tokens. A copy looks ahead.
class Scanner {
 public:
  enum class Syntax { kKotlin, kCSharp };

  Scanner(std::string_view text, Syntax syntax) : text_(text), is_kotlin_(syntax == Syntax::kKotlin) {
    next();
  }

  const Token& token() const { return token_; }
  bool at_end() const { return token_.kind == Token::Kind::kEnd; }
  bool at_word() const { return token_.kind == Token::Kind::kWord; }
  bool at(std::string_view text) const { return token_.text == text && !token_.is_quoted; }
  // Whether nothing lies between the token and the one before it.
  bool is_adjacent() const { return token_.start == last_end_; }
  Scanner ahead() const;

  std::string_view take();
  bool accept(std::string_view text);
  // Passes one token, or all from an opening bracket to its closing one, and returns what it passed.
  std::string_view skip();
  // Passes `<...>`, and returns how many items it has. Without a `<` that is none.
  std::size_t skip_angles();
  std::string take_dotted_name();
  // From there to the end of the last token that was passed.
  std::string_view since(std::size_t start) const;

  // Of the token. Lines are counted on from the last call.
  int line();
  // How many of C#'s `#if`, `#elif`, `#else` and `#endif` lie before the last token that was passed.
  std::size_t branchings() const { return passed_branchings_; }
  bool has_failed() const { return has_failed_; }
  void fail();

 private:
  void next();
  char peek(std::size_t offset) const { return at_ + offset < text_.size() ? text_[at_ + offset] : '\0'; }
  void pass_line();
  bool pass_comment();
  void pass_directive(bool skips_branches);
  void pass_group(int nesting);
  void pass_literal(int nesting);
  void pass_raw_string(std::size_t dollars, int nesting);
  bool pass_template(std::size_t dollars, int nesting);

  std::string_view text_;
  bool is_kotlin_;
  bool has_failed_ = false;
  Token token_;
  std::size_t at_ = 0;  // past the token
  std::size_t last_end_ = 0;
  std::size_t branchings_ = 0;
  std::size_t passed_branchings_ = 0;
  std::size_t counted_to_ = 0;
  int line_ = 1;
};

}  // namespace gitapi::formats::typed::source
