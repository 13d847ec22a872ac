#pragma once

#include <functional>

#include "gitapi/python/syntax/tree.h"

namespace gitapi::python::syntax {

// Parents come first, and `visit` says whether to go into one.
void walk(const Expr& expr, const std::function<bool(const Expr&)>& visit);
void walk(List<Stmt> block, const std::function<bool(const Stmt&)>& visit);

// The expressions that the statement itself holds, in its headers too, but not those in its blocks.
void for_each_expression(const Stmt& stmt, const std::function<void(const Expr&)>& visit);

}  // namespace gitapi::python::syntax
