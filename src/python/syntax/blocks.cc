// Indentation, and the statements that have clauses.
#include "python/syntax/parser.h"

namespace gitapi::python::syntax {
namespace {

bool may_follow(Clause::Kind last, Stmt::Kind statement, Tok word) {
  if (last == Clause::Kind::kWith || last == Clause::Kind::kFinally) return false;
  if (word == Tok::kElif) return last == Clause::Kind::kIf;
  if (word == Tok::kExcept) return last == Clause::Kind::kTry || last == Clause::Kind::kExcept;
  if (word == Tok::kElse) return last != Clause::Kind::kElse && last != Clause::Kind::kTry;
  return word == Tok::kFinally && statement == Stmt::Kind::kTry;
}

}  // namespace

List<Stmt> Parser::module() { return lines(0); }

List<Stmt> Parser::function_body(const BodyPlace& place) {
  in_async_ = place.is_async;
  return block(place.indent);
}

List<Stmt> Parser::lone_expression() {
  const Expr value = expressions();
  if (!at(Tok::kEnd)) fail("the end of the expression");
  return keep<Stmt>(push(Stmt{.kind = Stmt::Kind::kExpr, .line = 1, .span = value.span, .value = value}));
}

List<Stmt> Parser::lines(int indent) {
  const std::size_t from = stack<Stmt>().size();
  while (token_.indent == indent) push_statement();
  if (token_.indent > indent) throw SyntaxError(token_.line, "this line's indentation matches no block");
  return keep<Stmt>(from);
}

int Parser::open_block(int header_indent) {
  expect(Tok::kNewline, "the end of the line");
  if (token_.indent <= header_indent) fail("an indented block");
  return token_.indent;
}

// Behind the colon.
List<Stmt> Parser::block(int header_indent) {
  const Nested nested(*this);
  if (at(Tok::kNewline)) return lines(open_block(header_indent));
  const std::size_t from = stack<Stmt>().size();
  push_simple_line();
  return keep<Stmt>(from);
}

void Parser::push_statement() {
  const int indent = token_.indent;
  const bool is_async = at_word("async");
  switch (is_async ? peek().kind : token_.kind) {
    // clang-format off
    case Tok::kFor: push(compound(Stmt::Kind::kFor, indent)); return;
    case Tok::kWith: push(compound(Stmt::Kind::kWith, indent)); return;
    case Tok::kDef: push(definition(indent)); return;
    default: break;
      // clang-format on
  }
  switch (token_.kind) {
    // clang-format off
    case Tok::kIf: push(compound(Stmt::Kind::kIf, indent)); return;
    case Tok::kWhile: push(compound(Stmt::Kind::kWhile, indent)); return;
    case Tok::kTry: push(compound(Stmt::Kind::kTry, indent)); return;
    case Tok::kAt: case Tok::kClass: push(definition(indent)); return;
    default: break;
      // clang-format on
  }
  if (at_match()) {
    push(match(indent));
  } else {
    push_simple_line();
  }
}

Stmt Parser::compound(Stmt::Kind kind, int indent) {
  const Token first = token_;
  const bool is_async = accept(Tok::kName);
  const std::size_t from = push(clause(indent));
  const auto last = [&] { return stack<Clause>().back().kind; };
  while (token_.indent == indent && may_follow(last(), kind, token_.kind)) push(clause(indent));
  if (last() == Clause::Kind::kTry) fail("'except' or 'finally'");
  return {.kind = kind,
          .is_async = is_async,
          .line = first.line,
          .span = span_from(first),
          .clauses = keep<Clause>(from)};
}

Clause Parser::clause(int indent) {
  const Token word = take();
  Clause made{.line = word.line};
  switch (word.kind) {
    case Tok::kIf:
    case Tok::kElif:
    case Tok::kWhile:
      made.kind = word.kind == Tok::kWhile ? Clause::Kind::kWhile : Clause::Kind::kIf;
      made.value = expression(Level::kNamed);
      break;
    case Tok::kFor:
      made.kind = Clause::Kind::kFor;
      made.target = expressions(Level::kBar);
      expect(Tok::kIn, "'in'");
      made.value = expressions();
      break;
    case Tok::kWith:
      made.kind = Clause::Kind::kWith;
      made.value = managers();
      break;
    case Tok::kExcept:
      // Python 2's `except E, e` is a tuple, as it is in 3.14.
      made.kind = Clause::Kind::kExcept;
      accept(Tok::kStar);
      if (at_expression()) made.value = expressions();
      if (accept(Tok::kAs)) made.target = expression();
      break;
    case Tok::kName:
      made.kind = Clause::Kind::kCase;
      in_pattern_ = takes_as_ = true;
      made.target = expressions();
      in_pattern_ = takes_as_ = false;
      if (accept(Tok::kIf)) made.value = expression(Level::kNamed);
      break;
    default:
      made.kind = word.kind == Tok::kTry    ? Clause::Kind::kTry
                  : word.kind == Tok::kElse ? Clause::Kind::kElse
                                            : Clause::Kind::kFinally;
  }
  expect(Tok::kColon, "a colon");
  made.body = block(indent);
  return made;
}

// Parentheses around all of them only group them.
Expr Parser::managers() {
  const Token first = token_;
  takes_as_ = true;
  const Expr written = expressions();
  takes_as_ = false;
  return written.is(Expr::Kind::kTuple) ? written : wrap(Expr::Kind::kTuple, first, written);
}

// No other statement starts with a name and ends in a colon.
bool Parser::at_match() const {
  if (!at_word("match")) return false;
  Lexer ahead = lexer_;
  Tok last = Tok::kName;
  for (Tok kind = ahead.next().kind; kind != Tok::kNewline && kind != Tok::kEnd; kind = ahead.next().kind) {
    last = kind;
  }
  return last == Tok::kColon;
}

Stmt Parser::match(int indent) {
  const Token first = take();
  const Expr subject = expressions(Level::kNamed);
  expect(Tok::kColon, "a colon");
  const std::size_t from = stack<Clause>().size();
  for (const int inner = open_block(indent); token_.indent == inner;) {
    if (!at_word("case")) fail("'case'");
    push(clause(inner));
  }
  return {.kind = Stmt::Kind::kMatch,
          .line = first.line,
          .span = span_from(first),
          .value = subject,
          .clauses = keep<Clause>(from)};
}

}  // namespace gitapi::python::syntax
