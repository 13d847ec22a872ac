#pragma once

#include <string_view>

#include "gitapi/python/syntax/tree.h"

namespace gitapi::impact {

namespace syntax = python::syntax;
using syntax::Expr;
using syntax::Stmt;

// "b" for both `b` and `a.b`, and otherwise empty.
inline std::string_view last_name(const Expr& expr) {
  return expr.is(Expr::Kind::kName) || expr.is(Expr::Kind::kAttribute) ? expr.text : std::string_view();
}

// The items of a tuple, or else the expression alone.
inline syntax::List<Expr> parts_of(const Expr& expr) {
  return expr.is(Expr::Kind::kTuple) ? expr.items : syntax::List<Expr>(&expr, 1);
}

}  // namespace gitapi::impact
