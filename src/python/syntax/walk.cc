#include "gitapi/python/syntax/walk.h"

namespace gitapi::python::syntax {

void walk(const Expr& expr, const std::function<bool(const Expr&)>& visit) {
  if (!expr || !visit(expr)) return;
  for (const Parameter& parameter : expr.parameters) walk(parameter.default_value, visit);
  for (const Expr& item : expr.items) walk(item, visit);
}

void walk(List<Stmt> block, const std::function<bool(const Stmt&)>& visit) {
  for (const Stmt& stmt : block) {
    if (!visit(stmt)) continue;
    for (const Clause& clause : stmt.clauses) walk(clause.body, visit);
    if (stmt.definition != nullptr) walk(stmt.definition->body, visit);
  }
}

void for_each_expression(const Stmt& stmt, const std::function<void(const Expr&)>& visit) {
  const auto each = [&](const auto&... exprs) { ((exprs ? visit(exprs) : void()), ...); };
  if (const Definition* definition = stmt.definition) {
    for (const Expr& decorator : definition->decorators) each(decorator);
    for (const List<Parameter>& parameters : {definition->type_parameters, definition->parameters}) {
      for (const Parameter& parameter : parameters) each(parameter.annotation, parameter.default_value);
    }
    for (const Expr& base : definition->bases) each(base);
    each(definition->returns);
  }
  for (const Expr& operand : stmt.operands) each(operand);
  each(stmt.value);
  for (const Clause& clause : stmt.clauses) each(clause.target, clause.value);
}

}  // namespace gitapi::python::syntax
