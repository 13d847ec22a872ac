#include "python/syntax/body_facts.h"

#include <span>

#include "gitapi/python/syntax/walk.h"

namespace gitapi::python::syntax {
namespace {

void add_target(const Expr& target, Store store, std::string_view receiver, std::vector<Store>& stores) {
  if (target.is(Expr::Kind::kAttribute) && target[0].is_name(receiver)) {
    store.name = target.text;
    store.line = target.line;
    stores.push_back(store);
  } else if (target.is(Expr::Kind::kTuple) || target.is(Expr::Kind::kList) ||
             target.is(Expr::Kind::kStarred)) {
    for (const Expr& part : target.items) add_target(part, {}, receiver, stores);
  }
}

}  // namespace

void add_stores(List<Stmt> body, std::string_view receiver, bool in_block, std::vector<Store>& stores) {
  if (receiver.empty()) return;
  walk(body, [&](const Stmt& stmt) {
    const std::size_t first = stores.size();
    if (stmt.is(Stmt::Kind::kAssign)) {
      for (const Expr& target : stmt.operands) add_target(target, {.value = stmt.value}, receiver, stores);
    } else if (stmt.is(Stmt::Kind::kAnnotated)) {
      add_target(stmt.operands[0], {.annotation = stmt.operands[1], .value = stmt.value}, receiver, stores);
    } else if (stmt.is(Stmt::Kind::kFor)) {
      add_target(stmt.clauses[0].target, {}, receiver, stores);
    } else if (stmt.is(Stmt::Kind::kWith)) {
      for (const Expr& manager : stmt.clauses[0].value.items) {
        if (manager.is(Expr::Kind::kAs)) add_target(manager[1], {}, receiver, stores);
      }
    }
    for (Store& store : std::span(stores).subspan(first)) store.in_block = in_block || !body.holds(stmt);
    return stmt.definition == nullptr;
  });
}

int count_statements(List<Stmt> body) {
  const bool has_docstring =
      body[0].is(Stmt::Kind::kExpr) && body[0].value.is(Expr::Kind::kString) && !body[0].value.parenthesized;
  return static_cast<int>(body.size()) - static_cast<int>(has_docstring);
}

bool is_stub(int statements, std::string_view last) {
  const bool raises = last == "raise" || last.starts_with("raise ");
  return statements == 0 || (raises ? statements <= 2 : statements == 1 && (last == "pass" || last == "..."));
}

bool has_definition(List<Stmt> body) {
  bool found = false;
  walk(body, [&](const Stmt& stmt) {
    found = found || stmt.is(Stmt::Kind::kFunction) || stmt.is(Stmt::Kind::kClass);
    return !found;
  });
  return found;
}

}  // namespace gitapi::python::syntax
