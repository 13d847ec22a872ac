#pragma once

#include <string>

#include "python/names/resolve/resolver.h"
#include "python/names/values/draft.h"
#include "python/names/values/types.h"
#include "python/names/values/wrappers.h"

namespace gitapi::python::names {

// Says what a value is, and how it is called. One is made for each question.
class Describer {
 public:
  // The class whose instances the method is described for, where that is not the one that defines it.
  Slot* receiver = nullptr;

  Resolver& resolver() { return resolver_; }
  TypeReader types() { return TypeReader(resolver_); }

  // With its origin, where it has one.
  Draft describe(const Value& value);
  Draft describe(const Site& site, const Expr& expr);
  // Gives an attribute the type that its annotation declares.
  void annotate(Draft& draft, const Site& site, const Expr& annotation);
  // Takes the types from a stub's version of the same name, or all of it where the code tells nothing.
  void add_stub(Draft& draft, Slot& name);

  // Gives it what the name is in other branches. `in_class` makes each function a member of that class.
  void add_variants(Draft& draft, const Value& value, std::string_view name, bool in_class = false);
  // functions.cc: what the header of a `def` says, without its decorators.
  Draft header(const Site& site, const syntax::Definition& function);
  Signature signature(const Site& site, List<syntax::Parameter> parameters);

  // decorators.cc: the message of a decorator that deprecates, and otherwise nothing.
  std::string deprecation_by(const Site& site, const Expr& decorator);

 private:
  Draft function(const Value& value);
  Draft of_class(const Value& value);
  Draft variable(const Value& value);
  Draft either_constant(const Site& site, const Expr& conditional);
  Draft call(const Site& site, const Expr& expr);
  Draft foreign_call(const Site& site, const Expr& expr, const Value& callee);
  Draft partial(const Site& site, const Expr& expr, Draft draft);
  Draft instance(const Site& site, const Value& type);
  Draft made_by(const Value& factory);
  bool is_type_expression(const Site& site, const Expr& expr);
  bool has_decorator(const Site& site, const NameBinding& binding, std::string_view name);

  // Gives whether anything shows that it is a decorator.
  bool decorate(const Site& site, const Expr& decorator, Draft& draft);
  bool decorate_with_accessor(const Site& site, const Expr& decorator, Draft& draft);
  bool decorate_with_own(const Value& decorator, List<Expr> arguments, Draft& draft);
  void decorate_with_wrapper(const Site& inside, const Wrapper& wrapper, List<Expr> arguments, Draft& draft);

  Resolver resolver_;
};

void as_property(Draft& getter, bool read_only);
void add_setter(Draft& property, const Draft& setter);

// The same name in a stub: of its own module, or for a class's member, of a package that exports the class.
// Null where there is none.
Slot* stub_twin(Slot& name);

}  // namespace gitapi::python::names
