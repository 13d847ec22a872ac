#include "python/names/modules/imported.h"

#include <algorithm>
#include <mutex>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "gitapi/python/syntax/parse.h"
#include "gitapi/python/syntax/walk.h"
#include "python/names/resolve/resolver.h"

namespace gitapi::python::names {
namespace {

// In the order of their addresses.
using Modules = std::vector<Module*>;

class ImportCollector {
 public:
  explicit ImportCollector(Module& module) : module_(module), program_(module.program()) {}

  void add(const Stmt& stmt, const syntax::Alias& alias, Modules& found) {
    if (stmt.is_lazy) return;
    if (stmt.is(StmtKind::kImport)) return found.push_back(program_.find(alias.name));
    const auto [entry, is_new] = sources_.try_emplace(&stmt);
    if (is_new) found.push_back(entry->second = program_.find(source_of_import(module_, stmt)));
    Module* source = entry->second;
    if (source != nullptr && source->is_package() &&
        std::ranges::binary_search(source->submodules(), alias.name))
      found.push_back(program_.find(source->name() + "." + std::string(alias.name)));
  }

 private:
  Module& module_;
  Program& program_;
  std::unordered_map<const Stmt*, Module*> sources_;
};

// A package may keep its late imports in a function, which it calls at its end.
void add_imports_of_called_functions(Module& package, Modules& found) {
  const SharedOutline& outline = package.whole_code();
  if (outline == nullptr) return;
  std::set<std::string_view> called;
  for (const Outline::Part& part : outline->parts()) {
    for (const Stmt& stmt : part.piece->statements) {
      if (stmt.is(StmtKind::kExpr) && stmt.value.is(ExprKind::kCall) && stmt.value[0].is(ExprKind::kName))
        called.insert(stmt.value[0].text);
    }
  }
  for (const std::string_view name : called) {
    const Bindings bindings = package.code()[name].bindings();
    if (bindings.empty() || !bindings[0].is(BindingKind::kFunction)) continue;
    const syntax::Tree body = syntax::parse_body(bindings[0].piece->text, bindings[0].definition().place);
    ImportCollector collector(package);
    bool may_have_returned = false;
    syntax::walk(body.body, [&](const Stmt& stmt) {
      may_have_returned = may_have_returned || stmt.is(StmtKind::kReturn);
      for (const syntax::Alias& alias : may_have_returned ? List<syntax::Alias>() : stmt.aliases)
        collector.add(stmt, alias, found);
      return stmt.definition == nullptr;
    });
  }
}

// Those under the same top package. Its own package is among them.
Modules read_imports(Slot& top) {
  Module& module = top.module();
  Modules found{module.program().find(parent_of(module.name()))};
  ImportCollector collector(module);
  for (const NameBinding& binding : top.scope().bindings) {
    if (binding.is(BindingKind::kImport) && !binding.branch.typing_only)
      collector.add(*binding.stmt, *binding.alias, found);
  }
  if (module.is_package()) add_imports_of_called_functions(module, found);
  const std::string_view family = std::string_view(module.name()).substr(0, module.name().find('.'));
  std::erase_if(found,
                [&](const Module* each) { return each == nullptr || !is_within(each->name(), family); });
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

// All that is loaded once the module is.
Modules read_loaded(Slot& top) {
  Module* parent = top.module().program().find(parent_of(top.module().name()));
  Modules loaded = parent != nullptr ? parent->main().ask<read_loaded>() : Modules();
  if (std::ranges::binary_search(loaded, &top.module())) return loaded;
  std::unordered_set<Module*> seen(loaded.begin(), loaded.end());
  seen.insert(&top.module());
  loaded.push_back(&top.module());
  for (std::size_t next = loaded.size() - 1; next < loaded.size(); ++next) {
    for (Module* each : loaded[next]->main().ask<read_imports>()) {
      if (seen.insert(each).second) loaded.push_back(each);
    }
  }
  std::ranges::sort(loaded);
  return loaded;
}

// Other modules come and go all the time, and must disturb only those who asked for them.
bool read_is_loaded(Slot& name) {
  Module& package = name.module();
  return std::ranges::binary_search(package.main().ask<read_loaded>(), &package.program().open(name.path()));
}

std::vector<std::string> names_used_in(const Piece& piece) {
  std::set<std::string_view> names;
  const syntax::Tree tree = syntax::parse(piece.text, syntax::Bodies::kParse);
  syntax::walk(tree.body, [&](const Stmt& stmt) {
    // `new = old` only gives it another name.
    if (stmt.is(StmtKind::kDelete) || (stmt.is(StmtKind::kAssign) && stmt.value.is(ExprKind::kName) &&
                                       stmt.operands[0].is(ExprKind::kName)))
      return true;
    syntax::for_each_expression(stmt, [&](const Expr& whole) {
      syntax::walk(whole, [&](const Expr& expr) {
        if (expr.is(ExprKind::kName)) names.insert(expr.text);
        return true;
      });
    });
    return true;
  });
  return {names.begin(), names.end()};
}

bool read_is_used(Slot& name) {
  const SharedOutline& outline = name.module().whole_code();
  return outline != nullptr && std::ranges::any_of(outline->parts(), [&](const Outline::Part& part) {
           const Piece& piece = *part.piece;
           std::call_once(piece.has_used_names, [&] { piece.used_names = names_used_in(piece); });
           return std::ranges::binary_search(piece.used_names, name.name());
         });
}

}  // namespace

bool loads_submodule(Module& package, std::string_view name) {
  return package.code()[name].ask<read_is_loaded>();
}

bool uses_name(Module& module, std::string_view name) { return module.code()[name].ask<read_is_used>(); }

}  // namespace gitapi::python::names
