#pragma once

#include "gitapi/python/names/expressions.h"

namespace gitapi::impact {

namespace syntax = python::syntax;
using python::names::called_name;
using python::names::is_one_of;
using python::names::last_name;
using syntax::Expr;
using syntax::Stmt;

// The items of a tuple, or else the expression alone.
inline syntax::List<Expr> parts_of(const Expr& expr) {
  return expr.is(Expr::Kind::kTuple) ? expr.items : syntax::List<Expr>(&expr, 1);
}

}  // namespace gitapi::impact
