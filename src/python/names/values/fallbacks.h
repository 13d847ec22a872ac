#pragma once

#include "gitapi/python/names/expressions.h"

namespace gitapi::python::names {

// The value that a body puts in the place of a parameter's default, as `if size is None: size = 10` does.
// Null unless a call that omits the parameter then runs as one that passes this value.
const Expr* fallback_of(List<Stmt> body, const syntax::Parameter& param);

}  // namespace gitapi::python::names
