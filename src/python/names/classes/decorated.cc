#include "python/names/classes/decorated.h"

#include "gitapi/python/syntax/spelling.h"
#include "gitapi/python/syntax/walk.h"

namespace gitapi::python::names {
namespace {

void add_listed_names(List<Expr> arguments, std::vector<std::string>& names) {
  for (const Expr& argument : arguments) {
    syntax::walk(argument, [&](const Expr& expr) {
      if (expr.is(ExprKind::kString)) names.push_back(syntax::string_value(expr));
      return true;
    });
  }
}

void add_names_set_by(const Value& decorator, List<Expr> arguments, std::vector<std::string>& names) {
  if (!decorator.is(ValueKind::kFunction)) return;
  for_each_store(*decorator.binding, [&](const syntax::Store& store) { names.emplace_back(store.name); });
  bool computes_names = false;
  syntax::walk(decorator.binding->body(), [&](const Stmt& stmt) {
    computes_names = computes_names || called_name(stmt.value) == "setattr";
    if (!stmt.is(StmtKind::kFunction)) return true;
    for (const syntax::Store& store : stmt.definition->stores) names.emplace_back(store.name);
    return true;
  });
  // As in `@proxy(Session, methods=["add", "flush"])`.
  if (computes_names) add_listed_names(arguments, names);
}

}  // namespace

std::vector<std::string> names_set_by_decorators(Resolver& resolver, const Value& type) {
  std::vector<std::string> names;
  if (type.assigned() != nullptr) return names;
  for (const Expr& decorator : type.binding->definition().decorators) {
    const Expr& head = decorator.is(ExprKind::kCall) ? decorator[0] : decorator;
    add_names_set_by(resolver.evaluate(type.site(), head), arguments_of(decorator), names);
  }
  for (const NameBinding& later : type.slot->bindings()) {
    if (!later.is(BindingKind::kAssignment) || later.value == nullptr) continue;
    for (const Expr* call = later.value; decorates(*call, later.name); call = &(*call)[1])
      add_names_set_by(resolver.evaluate({type.slot->parent(), later.order}, (*call)[0]), {}, names);
  }
  std::erase_if(names, [](const std::string& name) {
    return name.empty() || name.find_first_of(" .:") != std::string::npos;
  });
  return names;
}

}  // namespace gitapi::python::names
