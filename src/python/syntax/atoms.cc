// Names, literals and brackets, with the attributes, calls and indices behind them.
#include <utility>

#include "python/syntax/parser.h"
#include "python/syntax/quotes.h"

namespace gitapi::python::syntax {

Expr Parser::primary() {
  const Token first = token_;
  Expr value = atom();
  while (true) {
    if (accept(Tok::kDot)) {
      value = wrap(Expr::Kind::kAttribute, first, value, take_name());
    } else if (at(Tok::kOpenRound)) {
      const std::size_t from = push(value);
      push_arguments();
      value = make(Expr::Kind::kCall, first, from);
    } else if (at(Tok::kOpenSquare)) {
      const Token opening = take();
      const std::size_t from = push(value);
      push(index());
      close(Tok::kCloseSquare, opening);
      value = make(Expr::Kind::kSubscript, first, from);
    } else {
      return value;
    }
  }
}

Expr Parser::atom() {
  const Token first = token_;
  switch (first.kind) {
    case Tok::kName: {
      const std::string_view name = take_name();
      const bool is_constant = name == "None" || name == "True" || name == "False";
      return make(is_constant ? Expr::Kind::kConstant : Expr::Kind::kName, first, mark(), name);
    }
    case Tok::kNumber:
      return make(Expr::Kind::kNumber, first, mark(), take().text);
    case Tok::kEllipsis:
      return make(Expr::Kind::kConstant, first, mark(), take().text);
    case Tok::kString:
      return strings();
    case Tok::kOpenRound:
      return in_parentheses();
    case Tok::kOpenSquare:
      return display(Tok::kCloseSquare);
    case Tok::kOpenCurly:
      return display(Tok::kCloseCurly);
    case Tok::kBacktick: {
      take();
      const Expr value = expressions();
      close(Tok::kBacktick, first);
      return wrap(Expr::Kind::kUnary, first, value, first.text);
    }
    default:
      fail("a value");
  }
}

Expr Parser::strings() {
  const Token first = token_;
  const std::size_t from = mark();
  auto kind = Expr::Kind::kString;
  while (at(Tok::kString)) {
    auto [prefix, cursor] = open_literal(token_.text, token_.line);
    if (prefix.bytes && kind == Expr::Kind::kString) kind = Expr::Kind::kBytes;
    if (prefix.formatted) {
      kind = Expr::Kind::kFormatted;
      std::vector<Cursor> fields;
      skip_string(cursor, prefix, &fields);
      for (const Cursor& code : fields) push(field(code));
    }
    take();
  }
  return make(kind, first, from, span_from(first).in(text_));
}

Expr Parser::field(const Cursor& code) {
  const Lexer outer = lexer_;
  const Token literal = token_;
  jump(Lexer(code, Lexer::Start::kInBrackets));
  const Expr value = expressions_or_yield();
  accept(Tok::kAssign);
  if (!at(Tok::kEnd)) fail("the end of an f-string's field");
  lexer_ = outer;
  token_ = literal;
  return value;
}

Expr Parser::in_parentheses() {
  const Token opening = take();
  const std::size_t from = mark();
  if (at(Tok::kCloseRound)) return rest_of_display(Expr::Kind::kTuple, opening, from, Tok::kCloseRound);
  Expr value = at(Tok::kYield) ? expressions_or_yield() : element();
  if (at(Tok::kComma) || at_comprehension()) {
    push(value);
    value = rest_of_display(Expr::Kind::kTuple, opening, from, Tok::kCloseRound);
  } else {
    close(Tok::kCloseRound, opening);
  }
  value.parenthesized = true;
  return value;
}

Expr Parser::display(Tok closing) {
  const Token opening = take();
  const std::size_t from = mark();
  auto kind = closing == Tok::kCloseSquare ? Expr::Kind::kList : Expr::Kind::kDict;
  if (!at(closing)) {
    const Expr one = closing == Tok::kCloseCurly ? entry() : element();
    const bool is_mapping = one.is(Expr::Kind::kPair) || (one.is(Expr::Kind::kStarred) && one.text == "**");
    if (kind == Expr::Kind::kDict && !is_mapping) kind = Expr::Kind::kSet;
    push(one);
  }
  return rest_of_display(kind, opening, from, closing);
}

// Behind the first item.
Expr Parser::rest_of_display(Expr::Kind kind, const Token& opening, std::size_t from, Tok closing) {
  if (at_comprehension()) {
    push_loops(closing);
    close(closing, opening);
    const std::string_view sort = kind == Expr::Kind::kTuple  ? "generator"
                                  : kind == Expr::Kind::kList ? "list"
                                  : kind == Expr::Kind::kSet  ? "set"
                                                              : "dict";
    return make(Expr::Kind::kComprehension, opening, from, sort);
  }
  while (accept(Tok::kComma) && !at(closing) && !at(Tok::kEnd)) {
    push(kind == Expr::Kind::kDict ? entry() : element());
  }
  close(closing, opening);
  return make(kind, opening, from);
}

Expr Parser::entry() {
  const Token first = token_;
  if (accept(Tok::kPower)) return wrap(Expr::Kind::kStarred, first, expression(), first.text);
  const Expr key = element();
  if (!accept(Tok::kColon)) return key;
  const std::size_t from = push(key);
  push(element(Level::kConditional));
  return make(Expr::Kind::kPair, first, from);
}

bool Parser::at_comprehension() const { return at(Tok::kFor) || at_word("async"); }

void Parser::push_loops(Tok closing) {
  while (at_comprehension()) {
    const Token first = take();
    if (first.kind != Tok::kFor) expect(Tok::kFor, "'for'");
    const std::size_t from = push(expressions(Level::kBar));
    expect(Tok::kIn, "'in'");
    // In a list, Python 2 takes a tuple without parentheses.
    push(closing == Tok::kCloseSquare ? expressions(Level::kOr) : expression(Level::kOr));
    while (accept(Tok::kIf)) push(expression(Level::kOr));
    push(make(Expr::Kind::kFor, first, from, first.kind == Tok::kFor ? "for" : "async for"));
  }
}

void Parser::push_arguments() {
  const Token opening = take();
  do {
    if (at(Tok::kCloseRound) || at(Tok::kEnd)) break;
    const Token first = token_;
    if (accept(Tok::kPower)) {
      push(wrap(Expr::Kind::kStarred, first, expression(), first.text));
      continue;
    }
    const Expr value = element();
    if (first.kind == Tok::kName && value.items.empty() && accept(Tok::kAssign)) {
      push(wrap(Expr::Kind::kKeyword, first, element(Level::kConditional), value.text));
    } else if (const std::size_t from = push(value); at_comprehension()) {
      push_loops(Tok::kCloseRound);
      push(make(Expr::Kind::kComprehension, first, from, "generator"));
    }
  } while (accept(Tok::kComma));
  close(Tok::kCloseRound, opening);
}

Expr Parser::index() {
  const Token first = token_;
  const Expr one = slice();
  if (!at(Tok::kComma) && !one.is(Expr::Kind::kStarred)) return one;
  const std::size_t from = push(one);
  while (accept(Tok::kComma) && !at(Tok::kCloseSquare)) push(slice());
  return make(Expr::Kind::kTuple, first, from);
}

Expr Parser::slice() {
  const Token first = token_;
  const Expr lower = at(Tok::kColon) ? Expr() : element();
  if (!accept(Tok::kColon)) return lower;
  const std::size_t from = push(lower);
  push(at_expression() ? expression() : Expr());
  push(accept(Tok::kColon) && at_expression() ? expression() : Expr());
  return make(Expr::Kind::kSlice, first, from);
}

}  // namespace gitapi::python::syntax
