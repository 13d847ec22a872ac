// The statements that have no block.
#include <algorithm>
#include <string>

#include "python/syntax/parser.h"

namespace gitapi::python::syntax {
namespace {

// True and False were names in Python 2.
bool is_target(const Expr& expr) {
  using Kind = Expr::Kind;
  if (expr.is(Kind::kTuple) || expr.is(Kind::kList) || expr.is(Kind::kStarred)) {
    return std::ranges::all_of(expr.items, is_target);
  }
  return expr.is(Kind::kName) || expr.is(Kind::kAttribute) || expr.is(Kind::kSubscript) ||
         (expr.is(Kind::kConstant) && (expr.text == "True" || expr.text == "False"));
}

const Expr& as_target(const Expr& expr) {
  if (!is_target(expr)) throw SyntaxError(expr.line, "it assigns to something that cannot take a value");
  return expr;
}

}  // namespace

void Parser::push_simple_line() {
  do {
    const Token first = token_;
    Stmt stmt = simple_statement();
    stmt.line = first.line;
    stmt.span = span_from(first);
    push(stmt);
  } while (accept(Tok::kSemicolon) && !at(Tok::kNewline));
  expect(Tok::kNewline, "the end of the line");
}

Stmt Parser::simple_statement() {
  switch (token_.kind) {
    // clang-format off
    case Tok::kPass: take(); return {.kind = Stmt::Kind::kPass};
    case Tok::kBreak: take(); return {.kind = Stmt::Kind::kBreak};
    case Tok::kContinue: take(); return {.kind = Stmt::Kind::kContinue};
    case Tok::kRaise: return keyword_statement(Stmt::Kind::kRaise);
    case Tok::kDel: return keyword_statement(Stmt::Kind::kDelete);
    case Tok::kAssert: return keyword_statement(Stmt::Kind::kAssert);
    case Tok::kGlobal: return keyword_statement(Stmt::Kind::kGlobal);
    case Tok::kImport: case Tok::kFrom: return import();
    // clang-format on
    case Tok::kReturn:
      take();
      return {.kind = Stmt::Kind::kReturn, .value = at_expression() ? expressions() : Expr()};
    default:
      break;
  }
  if (at_word("nonlocal") && peek().kind == Tok::kName) return keyword_statement(Stmt::Kind::kNonlocal);
  if (at_word("type") && peek().kind == Tok::kName) return type_alias();
  if (at_word("lazy") && (peek().kind == Tok::kImport || peek().kind == Tok::kFrom)) return import();
  return at_print() ? keyword_statement(Stmt::Kind::kPrint) : assignment();
}

// Only where the line is no expression, so `print(x)` and `print >>file, x` are read as Python 3 reads them.
bool Parser::at_print() const {
  if (!at_word("print") && !at_word("exec")) return false;
  const Token next = peek();
  if (next.kind == Tok::kOpenRound || next.kind == Tok::kOpenSquare) {
    const bool is_apart = next.text.data() != token_.text.data() + token_.text.size();
    return next.kind == Tok::kOpenSquare && is_apart;
  }
  return starts_atom(next.kind) || next.kind == Tok::kBacktick || next.kind == Tok::kTilde ||
         next.kind == Tok::kNot || next.kind == Tok::kLambda;
}

Stmt Parser::keyword_statement(Stmt::Kind kind) {
  const std::string_view word = take().text;
  const std::size_t from = mark();
  while (at_expression()) {
    push(expression());
    if (!accept(Tok::kComma) && (kind != Stmt::Kind::kRaise || !accept(Tok::kFrom))) break;
  }
  if (mark() == from && kind != Stmt::Kind::kRaise) fail("a value");
  return {.kind = kind, .text = word, .operands = keep<Expr>(from)};
}

Stmt Parser::assignment() {
  const std::size_t from = mark();
  Stmt stmt{.kind = Stmt::Kind::kExpr, .value = expressions_or_yield()};
  if (at(Tok::kAugmented)) {
    push(as_target(stmt.value));
    stmt = {.kind = Stmt::Kind::kAugmented, .text = take().text, .value = expressions_or_yield()};
  } else if (accept(Tok::kColon)) {
    push(as_target(stmt.value));
    push(expression());
    stmt = {.kind = Stmt::Kind::kAnnotated, .value = accept(Tok::kAssign) ? expressions_or_yield() : Expr()};
  } else {
    while (accept(Tok::kAssign)) {
      push(as_target(stmt.value));
      stmt = {.kind = Stmt::Kind::kAssign, .value = expressions_or_yield()};
    }
  }
  stmt.operands = keep<Expr>(from);
  return stmt;
}

Stmt Parser::import() {
  Stmt stmt{.kind = Stmt::Kind::kImport, .is_lazy = accept(Tok::kName)};
  if (accept(Tok::kFrom)) {
    stmt.kind = Stmt::Kind::kImportFrom;
    const Token first = token_;
    while (at(Tok::kDot) || at(Tok::kEllipsis)) stmt.level += static_cast<int>(take().text.size());
    if (stmt.level == 0 || !at(Tok::kImport)) stmt.text = dotted();
    stmt.text_span = span_from(first);
  }
  expect(Tok::kImport, "'import'");
  const Token opening = token_;
  const bool has_brackets = stmt.is(Stmt::Kind::kImportFrom) && accept(Tok::kOpenRound);
  const std::size_t from = push(alias());
  while (accept(Tok::kComma) && (!has_brackets || at(Tok::kName))) push(alias());
  if (has_brackets) close(Tok::kCloseRound, opening);
  stmt.aliases = keep<Alias>(from);
  return stmt;
}

Alias Parser::alias() {
  const Token first = token_;
  Alias made{
      .name = at(Tok::kStar) ? take().text : dotted(), .line = first.line, .name_span = span_from(first)};
  if (accept(Tok::kAs)) made.as = take_name();
  made.span = span_from(first);
  return made;
}

std::string_view Parser::dotted() {
  const Token first = token_;
  std::string name(take_name());
  while (accept(Tok::kDot)) (name += '.') += take_name();
  const std::string_view written = span_from(first).in(text_);
  return written == name ? written : keep_text(name);
}

}  // namespace gitapi::python::syntax
