#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "python/names/outline/scope.h"

// Finds what decorators and factories return.
namespace gitapi::python::names {

// Neither goes into the functions and classes that the body defines.
void for_own_statements(List<Stmt> body, const std::function<void(const Stmt&)>& visit);
void for_own_expressions(List<Stmt> body, const std::function<void(const Expr&)>& visit);

// How often the name occurs, in what the body defines too.
int count_mentions(List<Stmt> body, std::string_view name);
int count_mentions(const Expr& expr, std::string_view name);

struct Returned {
  std::vector<const Stmt*> functions;  // inner ones, also through a call such as `update_wrapper(inner, f)`
  bool is_property = false;            // one is returned in a property
};

Returned returned_by(const syntax::Definition& function);

struct Wrapper {
  const Stmt* function = nullptr;  // null for a lambda
  List<syntax::Parameter> parameters;
  List<Stmt> body;
  std::vector<const Expr*> calls;  // of what it wraps
  bool gives_result = false;       // it returns what such a call gives
  std::size_t skipped = 0;         // the arguments of such a call that are for a helper which makes it
};

// Of a decorator, or of the decorator that a function makes. Nothing where it has none, or several.
std::optional<Wrapper> wrapper_in(const NameBinding& decorator, bool is_method);

// Of a class whose constructor keeps the function in an attribute, and whose __call__ calls that.
std::optional<Wrapper> wrapper_in_class(const NameBinding& constructor, const NameBinding& call);

// The call of partial() with which a decorator answers. Null where it does not.
const Expr* partial_in(const NameBinding& decorator);

}  // namespace gitapi::python::names
