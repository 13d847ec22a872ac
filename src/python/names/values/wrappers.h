#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "python/names/outline/expressions.h"
#include "python/names/values/draft.h"

// The inner functions of decorators and factories.
namespace gitapi::python::names {

struct Returned {
  std::vector<const Stmt*> functions;  // inner ones, also through a call such as `update_wrapper(inner, f)`
  bool is_property = false;            // one is returned in a property
};

Returned returned_by(const syntax::Definition& function);

struct Wrapper {
  const Stmt* function = nullptr;
  std::vector<const Expr*> calls;  // of what it wraps
  bool gives_result = false;       // it returns what such a call gives
};

// Of a decorator, or of the decorator that a function makes. Nothing where it has none, or several.
std::optional<Wrapper> wrapper_in(const syntax::Definition& decorator, bool is_method);

// Changes a function's signature to what its wrapper takes. `own` is the wrapper's, and `arguments` are the
// decorator's.
void wrap(const Wrapper& wrapper, Signature own, List<Expr> arguments, Draft& function);

// Takes the names among a decorator's arguments for keywords that it translates.
void add_old_keywords(List<Expr> arguments, Draft& function);

}  // namespace gitapi::python::names
