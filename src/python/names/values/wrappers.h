#pragma once

#include "python/names/values/draft.h"
#include "python/names/values/inner_functions.h"

// What a decorator's wrapper does to the parameters.
namespace gitapi::python::names {

// Changes a function's signature to what its wrapper takes. `own` is the wrapper's, and `arguments` are the
// decorator's.
void wrap(const Wrapper& wrapper, Signature own, List<Expr> arguments, Draft& function);

// Takes the names among a decorator's arguments for keywords that it translates.
void add_old_keywords(List<Expr> arguments, Draft& function);

}  // namespace gitapi::python::names
