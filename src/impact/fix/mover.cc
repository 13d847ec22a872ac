#include "impact/fix/mover.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/text.h"
#include "impact/fix/imports.h"

namespace gitapi::impact {
namespace {

std::string root_of(const std::string& dotted) { return dotted.substr(0, dotted.find('.')); }

const Expr& head_of(const Expr& node) {
  if (node.is(Expr::Kind::kAttribute)) return head_of(node[0]);
  if (!node.is(Expr::Kind::kName)) throw Uncertain();
  return node;
}

// Makes `node` read `base`, called `name` if that is given, and then `rest`.
void respell_chain(Plan& plan, const Expr& node, const Expr& base, const std::string& name,
                   const std::string& rest) {
  std::vector<const Expr*> chain;  // the innermost first
  for (const Expr* part = &node; part != &base && part->is(Expr::Kind::kAttribute); part = &(*part)[0])
    chain.insert(chain.begin(), part);
  if (chain.empty()) throw Uncertain();
  std::vector<std::string> steps;
  for (const std::string_view step : split(rest, '.')) {
    if (!step.empty()) steps.emplace_back(step);
  }
  if (!name.empty()) plan.replace(base.span.begin, base.text, name);
  // Each old attribute takes one new step, and the last takes what is left, so that line breaks stay.
  for (const Expr*& attribute : chain) {
    const std::size_t start = attribute->span.end - attribute->text.size();
    if (static_cast<std::size_t>(&chain.back() - &attribute) >= steps.size()) {
      plan.replace(start - 1, fmt::format(".{}", attribute->text), "");
    } else {
      plan.replace(start, attribute->text, attribute == &node ? join(steps, ".") : steps.front());
      steps.erase(steps.begin());
    }
  }
  plan.dotted[&node] = {name.empty() ? &base : nullptr, name, rest};
}

}  // namespace

const Expr& part_of(const Expr& node, std::size_t depth) {
  if (depth == 0) return node;
  if (!node.is(Expr::Kind::kAttribute)) throw Uncertain();
  return part_of(node[0], depth - 1);
}

void Mover::move(Plan& plan, const Site& site, const Expr& node, const Move& move) {
  const Expr& moved = part_of(node, move.part.depth);
  const std::string& target = move.part.name;
  if (moved.is(Expr::Kind::kName)) return import_starred(plan, site, moved, move);
  std::string prefix;  // what the new name starts from
  const auto route =
      std::ranges::find_if(move.routes, [&](const NamedPart& one) { return is_within(target, one.name); });
  if (route != move.routes.end()) {
    prefix = route->name;
    respell_chain(plan, moved, part_of(node, route->depth), "", target.substr(prefix.size()));
  } else {
    std::string name;
    for (const Visible& import : visible(site)) {
      const Imported& one = *import.second;
      if (one.path.size() <= prefix.size() || !is_within(target, one.path) || !is_steady(site, import))
        continue;
      name = one.name;
      prefix = one.path;
    }
    if (name.empty()) {
      prefix = move.needs_import ? move.module : root_of(move.module);
      name = add_import(plan, site, prefix);
    }
    respell_chain(plan, moved, head_of(moved), name, target.substr(prefix.size()));
  }
  if (move.needs_import && !is_within(prefix, move.module)) load(plan, site, move.module);
}

// The library's imports that the use can count on, outermost first.
std::vector<Mover::Visible> Mover::visible(const Site& site) const {
  const Expr& head = head_of(*site.node);
  std::vector<Visible> found;
  for (const Scope* scope = site.scope; scope != nullptr; scope = scope->parent) {
    if (scope != site.scope && scope->kind == Scope::Kind::kClass) continue;
    const bool has_one_source = std::ranges::count(scope->imports, head.text, &Imported::name) == 1;
    auto next = found.begin();
    for (const Imported& one : scope->imports) {
      const bool has_run = one.statement->span.end <= head.span.begin && head.span.begin < one.block_end;
      if (has_run || (has_one_source && one.name == head.text && is_steady(site, {scope, &one})))
        next = found.insert(next, {scope, &one}) + 1;
    }
  }
  return found;
}

// Whether the imported name means nothing else at the use.
bool Mover::is_steady(const Site& site, const Visible& import) const {
  const std::string_view name = import.second->name;
  const auto [owner, number] = site.scope->owner_of(name);
  if (owner != import.first || walker_.is_assigned_by_function(*owner, name)) return false;
  const std::size_t variable = number;
  return !owner->variables[variable].is_deleted &&
         std::ranges::all_of(owner->bindings, [&](const Scope::Event& event) {
           return event.variable != variable ||
                  walker_.scan().terms.dotted(event.value) == import.second->path;
         });
}

const Stmt& Mover::anchor(const Site& site) const {
  const std::vector<Visible> imports = visible(site);
  if (imports.empty()) throw Uncertain();
  return *imports.front().second->statement;
}

// A name that nothing in the file uses, or that was made for this module.
std::string Mover::free_name(const std::string& wanted, const std::string& module) {
  const auto is_free = [&](const std::string& name) {
    return !taken_.contains(name) || made_[name] == module;
  };
  std::string name = is_free(wanted) ? wanted : replaced(module, ".", "_");
  while (!is_free(name)) name += '_';
  made_[name] = module;
  taken_.insert(name);
  return name;
}

// Gives the name that it binds.
std::string Mover::add_import(Plan& plan, const Site& site, const std::string& module) {
  std::string name = free_name(std::string(last_part(module)), module);
  const std::string from = parent_of(module).empty() ? "" : fmt::format("from {} ", parent_of(module));
  plan.add_after(anchor(site), from + "import " + imported_as(last_part(module), name));
  return name;
}

// Makes a submodule an attribute of its parent.
void Mover::load(Plan& plan, const Site& site, const std::string& module) {
  const std::string root = root_of(module);
  const std::vector<Visible> imports = visible(site);
  const auto loads_it = [&](const Visible& import) {
    return is_within(import.second->module, module) ||
           std::ranges::any_of(loaded_, [&](const auto& rewritten) {
             return rewritten.first == import.second->statement && is_within(rewritten.second, module);
           });
  };
  if (root == module || std::ranges::any_of(imports, loads_it)) return;
  for (const Visible& import : imports) {
    if (import.second->name == root && import.second->path == root && is_steady(site, import))
      return plan.add_after(*import.second->statement, "import " + module);
  }
  if (free_name(root, root) == root) return plan.add_after(anchor(site), "import " + module);
  add_import(plan, site, module);
}

// A name that `import *` no longer brings gets an import of its own.
void Mover::import_starred(Plan& plan, const Site& site, const Expr& name, const Move& move) {
  const Scope* owner = site.scope->owner_of(name.text).first;
  const Imported* star = nullptr;
  for (const Imported& one : walker_.module().imports)
    star = one.name == "*" && one.path == move.starred_from ? &one : star;
  if (star == nullptr || (owner != nullptr && owner != &walker_.module())) throw Uncertain();
  const std::string& target = move.part.name;
  plan.add_after(*star->statement, fmt::format("from {} import {}", parent_of(target),
                                               imported_as(last_part(target), name.text)));
}

}  // namespace gitapi::impact
