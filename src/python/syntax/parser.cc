#include "python/syntax/parser.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <string>

namespace gitapi::python::syntax {
namespace {

const utf8proc_uint8_t* as_bytes(const char* text) { return reinterpret_cast<const utf8proc_uint8_t*>(text); }

// Spaces, quotes and dashes that a word processor left behind are the usual strangers in a name.
void check_name(const Token& name) {
  for (std::string_view rest = name.text; !rest.empty();) {
    utf8proc_int32_t point = 0;
    const auto size =
        utf8proc_iterate(as_bytes(rest.data()), static_cast<utf8proc_ssize_t>(rest.size()), &point);
    const auto category = utf8proc_category(point);
    const bool is_mark = category >= UTF8PROC_CATEGORY_PD && category <= UTF8PROC_CATEGORY_PF;
    if (size <= 0 || is_mark || category >= UTF8PROC_CATEGORY_ZS) {
      throw SyntaxError(name.line,
                        fmt::format("it has the character U+{:04X} outside a string", std::max(point, 0)));
    }
    rest.remove_prefix(static_cast<std::size_t>(size));
  }
}

std::string described(const Token& token) {
  if (token.kind == Tok::kEnd) return "the end of the file";
  if (token.kind == Tok::kNewline) return "the end of the line";
  if (token.kind == Tok::kString) return "a string";
  constexpr std::size_t kLongest = 40;
  return token.text.size() > kLongest ? "a long word" : fmt::format("'{}'", token.text);
}

}  // namespace

Parser::Parser(std::string_view text, Lexer lexer, Bodies bodies, std::pmr::memory_resource& arena)
    : text_(text), lexer_(lexer), taken_end_(lexer.cursor().at), bodies_(bodies), arena_(arena) {
  token_ = lexer_.next();
}

Parser::Nested::Nested(Parser& parser) : depth_(parser.depth_) {
  if (depth_ == kMaxDepth) {
    throw SyntaxError(parser.token_.line, fmt::format("it nests more than {} deep", kMaxDepth));
  }
  ++depth_;
}

Token Parser::take() {
  if (!at(Tok::kNewline)) taken_end_ = token_.text.data() + token_.text.size();
  const Token taken = token_;
  lexer_.read(token_);
  return taken;
}

bool Parser::accept(Tok kind) {
  if (!at(kind)) return false;
  take();
  return true;
}

void Parser::expect(Tok kind, std::string_view what) {
  if (!accept(kind)) fail(what);
}

void Parser::close(Tok kind, const Token& opening) {
  if (accept(kind)) return;
  if (at(Tok::kEnd)) throw SyntaxError(opening.line, fmt::format("a '{}' is never closed", opening.text));
  fail(fmt::format("a comma, or the end of the '{}' on line {},", opening.text, opening.line));
}

void Parser::fail(std::string_view expected) const {
  throw SyntaxError(token_.line, fmt::format("it has {} where {} belongs", described(token_), expected));
}

void Parser::jump(Lexer lexer) {
  lexer_ = lexer;
  token_ = lexer_.next();
}

std::string_view Parser::take_name() {
  if (!at(Tok::kName)) fail("a name");
  if (token_.is_ascii) return take().text;
  check_name(token_);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> normal(
      utf8proc_NFKC(as_bytes(std::string(take().text).c_str())), std::free);
  if (normal == nullptr) throw std::bad_alloc();
  return keep_text(reinterpret_cast<const char*>(normal.get()));
}

std::string_view Parser::keep_text(std::string_view text) {
  char* copy = static_cast<char*>(arena_.allocate(text.size() + 1, 1));
  std::ranges::copy(text, copy);
  return {copy, text.size()};
}

void Parser::raise_height(Expr& parent, const Expr& child) const {
  if (child.height >= kMaxHeight) {
    throw SyntaxError(token_.line, fmt::format("an expression chains more than {} steps", kMaxHeight));
  }
  parent.height = std::max(parent.height, static_cast<std::uint16_t>(child.height + 1));
}

Expr Parser::make(Expr::Kind kind, const Token& first, std::size_t mark, std::string_view text) {
  if (++expressions_ > kMaxExpressions) {
    throw SyntaxError(token_.line, fmt::format("it has more than {} expressions", kMaxExpressions));
  }
  Expr made{
      .kind = kind, .line = first.line, .span = span_from(first), .text = text, .items = keep<Expr>(mark)};
  for (const Expr& item : made.items) raise_height(made, item);
  return made;
}

Expr Parser::wrap(Expr::Kind kind, const Token& first, const Expr& operand, std::string_view text) {
  return make(kind, first, push(operand), text);
}

}  // namespace gitapi::python::syntax
