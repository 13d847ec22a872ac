// Operators, by precedence.
#include <algorithm>
#include <optional>

#include "python/syntax/parser.h"

namespace gitapi::python::syntax {
namespace {

std::optional<Level> infix_level(Tok kind) {
  switch (kind) {
    // clang-format off
    case Tok::kWalrus: return Level::kNamed;
    case Tok::kIf: return Level::kConditional;
    case Tok::kOr: return Level::kOr;
    case Tok::kAnd: return Level::kAnd;
    case Tok::kComparison: case Tok::kIn: case Tok::kIs: case Tok::kNot: return Level::kComparison;
    case Tok::kBar: return Level::kBar;
    case Tok::kCaret: return Level::kCaret;
    case Tok::kAmpersand: return Level::kAmpersand;
    case Tok::kShift: return Level::kShift;
    case Tok::kSign: return Level::kSum;
    case Tok::kStar: case Tok::kDivision: case Tok::kAt: return Level::kProduct;
    case Tok::kPower: return Level::kPower;
    default: return std::nullopt;
      // clang-format on
  }
}

}  // namespace

Level level_of_operator(std::string_view text) {
  const Cursor cursor{text.data(), text.data() + text.size()};
  return infix_level(Lexer(cursor, Lexer::Start::kInBrackets).next().kind).value_or(Level::kAtom);
}

bool starts_atom(Tok kind) {
  return kind == Tok::kName || kind == Tok::kNumber || kind == Tok::kString || kind == Tok::kOpenRound ||
         kind == Tok::kOpenSquare || kind == Tok::kOpenCurly || kind == Tok::kEllipsis;
}

bool Parser::at_expression() const {
  return starts_atom(token_.kind) || at(Tok::kSign) || at(Tok::kTilde) || at(Tok::kNot) || at(Tok::kLambda) ||
         at(Tok::kStar) || at(Tok::kBacktick);
}

Expr Parser::expression(Level least) {
  const Nested nested(*this);
  const Token first = token_;
  Expr left = operand(least);
  for (auto level = infix_level(token_.kind); level && *level >= least; level = infix_level(token_.kind)) {
    // The guard of a case is no conditional expression.
    if (at(Tok::kIf) && in_pattern_) break;
    left = infix(first, left, *level);
  }
  return left;
}

// One of several that commas part.
Expr Parser::element(Level least) {
  const Token first = token_;
  if (accept(Tok::kStar)) {
    return wrap(Expr::Kind::kStarred, first, expression(std::max(least, Level::kConditional)), first.text);
  }
  const Expr value = expression(least);
  if (!takes_as_ || !accept(Tok::kAs)) return value;
  const std::size_t from = push(value);
  push(expression(Level::kBar));
  return make(Expr::Kind::kAs, first, from);
}

Expr Parser::expressions(Level least) {
  const Token first = token_;
  const Expr one = element(least);
  if (!at(Tok::kComma)) return one;
  const std::size_t from = push(one);
  while (accept(Tok::kComma) && at_expression()) push(element(least));
  return make(Expr::Kind::kTuple, first, from);
}

Expr Parser::expressions_or_yield() {
  const Token first = token_;
  if (!accept(Tok::kYield)) return expressions();
  yields_ = true;
  if (accept(Tok::kFrom)) return wrap(Expr::Kind::kYield, first, expression(), "yield from");
  return wrap(Expr::Kind::kYield, first, at_expression() ? expressions() : Expr(), "yield");
}

Expr Parser::operand(Level least) {
  const Token first = token_;
  if (at(Tok::kLambda) && least <= Level::kOr) return lambda(std::max(least, Level::kConditional));
  if (at(Tok::kSign) || at(Tok::kTilde) || (at(Tok::kNot) && least <= Level::kNot)) {
    take();
    const Level level = first.kind == Tok::kNot ? Level::kNot : Level::kUnary;
    return wrap(Expr::Kind::kUnary, first, expression(level), first.text);
  }
  if (!at_await()) return primary();
  take();
  return wrap(Expr::Kind::kAwait, first, primary());
}

// Before Python 3.7 it was a name outside coroutines, and in a notebook it is a keyword there too.
bool Parser::at_await() const {
  if (!at_word("await")) return false;
  const Token next = peek();
  const bool is_trailer = next.text.data() == token_.text.data() + token_.text.size();
  return starts_atom(next.kind) && (in_async_ || !is_trailer);
}

Expr Parser::infix(const Token& first, const Expr& left, Level level) {
  const std::size_t from = push(left);
  if (level == Level::kComparison) {
    while (infix_level(token_.kind) == Level::kComparison) {
      push(comparison_operator());
      push(expression(Level::kBar));
    }
    return make(Expr::Kind::kCompare, first, from);
  }
  const Token sign = take();
  if (level == Level::kNamed) {
    push(expression());
    return make(Expr::Kind::kNamed, first, from);
  }
  if (level == Level::kConditional) {
    push(expression(Level::kOr));
    expect(Tok::kElse, "'else'");
    push(expression());
    return make(Expr::Kind::kConditional, first, from);
  }
  const Level right = level == Level::kPower ? Level::kUnary : tighter(level);
  push(expression(right));
  while (token_.text == sign.text && accept(sign.kind)) push(expression(right));
  return make(level <= Level::kAnd ? Expr::Kind::kBoolean : Expr::Kind::kBinary, first, from, sign.text);
}

Expr Parser::comparison_operator() {
  const Token first = take();
  std::string_view text = first.text == "<>" ? "!=" : first.text;
  if (first.kind == Tok::kIs && accept(Tok::kNot)) text = "is not";
  if (first.kind == Tok::kNot) {
    expect(Tok::kIn, "'in'");
    text = "not in";
  }
  return make(Expr::Kind::kOperator, first, mark(), text);
}

Expr Parser::lambda(Level body) {
  const Token first = take();
  const List<Parameter> taken = parameters(Tok::kColon);
  expect(Tok::kColon, "a colon");
  const bool outer_yields = yields_;
  Expr made = wrap(Expr::Kind::kLambda, first, expression(body));
  yields_ = outer_yields;
  made.parameters = taken;
  for (const Parameter& one : taken) raise_height(made, one.default_value);
  return made;
}

}  // namespace gitapi::python::syntax
