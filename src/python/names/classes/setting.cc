#include "python/names/classes/setting.h"

#include "python/names/resolve/methods.h"

namespace gitapi::python::names {
namespace {

// By itself, or through a method that it calls first, as in `self._refuse()`.
bool always_raises(Resolver& resolver, const Lineage& lineage, std::string_view method, bool may_call) {
  const Value function = method_among(resolver, lineage.order, method);
  if (!function || function.binding->definition().parameters.empty()) return false;
  for (const Stmt& stmt : function.binding->body()) {
    if (stmt.is(StmtKind::kRaise)) return true;
    const Expr& call = stmt.value;
    if (may_call && call.is(ExprKind::kCall) && call[0].is(ExprKind::kAttribute) &&
        call[0][0].is_name(function.binding->definition().parameters[0].name))
      return always_raises(resolver, lineage, call[0].text, false);
    const bool makes_message = stmt.is(StmtKind::kAssign) && stmt.operands[0].is(ExprKind::kName);
    if (!is_docstring(stmt) && !makes_message) break;
  }
  return false;
}

}  // namespace

bool forbids_setting(const Lineage& lineage) {
  Resolver resolver;
  return always_raises(resolver, lineage, "__setattr__", true);
}

}  // namespace gitapi::python::names
