#pragma once

#include <fmt/format.h>

#include <string>

#include "gitapi/python/syntax/parse.h"
#include "gitapi/python/syntax/spelling.h"
#include "gitapi/python/syntax/walk.h"

namespace gitapi::test {

// All that must be the same whether or not bodies were skipped, a line for each statement.
inline std::string outline_of(const python::syntax::Tree& tree) {
  using namespace python::syntax;
  if (tree.error) return fmt::format("{}: {}", tree.error->line, tree.error->reason);
  std::string text;
  walk(tree.body, [&](const Stmt& stmt) {
    text += fmt::format("\nline {}", stmt.line);
    for_each_expression(stmt, [&](const Expr& expr) { text += " " + spell(expr); });
    if (!stmt.is(Stmt::Kind::kFunction)) return true;
    const Definition& function = *stmt.definition;
    text += fmt::format(" def {} of {}{}{}", function.name, function.statements,
                        function.yields ? " yields" : "", function.defines ? " defines" : "");
    for (const Store& store : function.stores) {
      text += fmt::format(" .{}:{}={}", store.name, spell(store.annotation), spell(store.value));
    }
    return false;
  });
  return text;
}

}  // namespace gitapi::test
