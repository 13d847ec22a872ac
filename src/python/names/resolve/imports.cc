// The part of the resolver that goes from one module to another.
#include <string>

#include "python/names/resolve/hooks.h"
#include "python/names/resolve/resolver.h"
#include "python/names/resolve/standard.h"
#include "python/names/resolve/stars.h"

namespace gitapi::python::names {
namespace {

Value foreign_value(const std::string& name) {
  return {.kind = ValueKind::kForeign, .name = standard_name(name)};
}

// Python 2 looked beside the importing file first. A file that shows no sign of a later Python is taken to
// mean that, unless the standard library has the name and the sibling lacks what is asked for.
std::string absolute_name(Module& module, std::string_view name, const Stmt& stmt) {
  const std::string_view first = name.substr(0, name.find('.'));
  Program& program = module.program();
  if (module.package().empty() || module.is_modern() || program.find(first) != nullptr ||
      !program.open(module.package()).has_submodule(first))
    return std::string(name);
  std::string sibling = std::string(module.package()) + "." + std::string(name);
  Module* found = program.find(sibling);
  if (found == nullptr || found == &module) return std::string(name);
  const std::string_view wanted = stmt.aliases.front().name;
  const bool is_meant = !stmt.is(StmtKind::kImportFrom) ? !is_standard_module(first)
                        : wanted == kStarName
                            ? module.is_package() || !is_standard_module(first)
                            : !found->main()[wanted].bindings().empty() || found->has_submodule(wanted);
  return is_meant ? sibling : std::string(name);
}

}  // namespace

std::string source_of_import(Module& module, const Stmt& stmt) {
  if (stmt.level == 0) return absolute_name(module, stmt.text, stmt);
  std::string_view home = module.package();
  for (int level = 1; level < stmt.level && !home.empty(); ++level) home = parent_of(home);
  return home.empty() || stmt.text.empty() ? std::string(home)
                                           : std::string(home) + "." + std::string(stmt.text);
}

Value Resolver::module_named(Program& program, std::string_view name) {
  if (Module* module = program.find(name)) return {ValueKind::kModule, &module->code()};
  // What a regular package lacks is compiled or generated. What a namespace lacks is another project's.
  for (std::string_view above = parent_of(name); !above.empty(); above = parent_of(above)) {
    Module* package = program.find(above);
    if (package != nullptr && !package->is_namespace()) return {ValueKind::kUnknown};
  }
  if (name.empty()) return {ValueKind::kUnknown};
  return {.kind = ValueKind::kForeign, .name = name == "typing_extensions" ? "typing" : std::string(name)};
}

Value Resolver::imported(Module& module, const Stmt& stmt, const syntax::Alias& alias, View view) {
  Program& program = module.program();
  if (stmt.is(StmtKind::kImportFrom))
    return attribute(module_named(program, source_of_import(module, stmt)), alias.name, view);
  const std::string_view name = alias.as.empty() ? alias.name.substr(0, alias.name.find('.')) : alias.name;
  return module_named(program, absolute_name(module, name, stmt));
}

Value Resolver::attribute(const Value& holder, std::string_view name, View view) {
  if (holder.is(ValueKind::kForeign)) return foreign_value(holder.name + "." + std::string(name));
  if (holder.is(ValueKind::kModule)) return module_attribute(holder.slot->module(), name, view);
  const Value type = holder.is(ValueKind::kData) ? class_of(holder) : holder;
  Value found;
  if (type.is(ValueKind::kClass)) {
    any_ancestor(type, [&](const Value& each) {
      if (each.is(ValueKind::kClass)) found = resolve({each.slot}, name).value;
      return static_cast<bool>(found);
    });
  }
  found.is_bound = holder.is(ValueKind::kData);
  return found && (!found.is_bound || found.is(ValueKind::kFunction)) ? found : Value{ValueKind::kUnknown};
}

Value Resolver::module_attribute(Module& module, std::string_view name, View view) {
  Slot& main = module.main();
  Value value = resolve({&main, Site::kEnd, view}, name).value;
  if (reach_ == Reach::kFull && is_class_in_stub(value, module, name)) {
    if (Value declared = resolve({&module.stub(), Site::kEnd, view}, name).value) return declared;
  }
  if (value.is_known()) return value;
  if (!value && module.has_submodule(name))
    return module_named(module.program(), module.name() + "." + std::string(name));
  if (reach_ == Reach::kPlain) return value;
  if (!value) value = served_by_hook(module, name);
  if (!value && is_open(main)) value = {ValueKind::kUnknown};
  if (!value.is_known() && (value || view == View::kTyping) && !main.in_stub() && module.has_stub()) {
    if (Value declared = resolve({&module.stub(), Site::kEnd, view}, name).value) return declared;
  }
  if (value.is(ValueKind::kUnknown)) {
    if (Value declared = resolve(Site{&main}.for_types(), name).value; declared.is_known()) return declared;
  }
  if (!value && module.is_namespace())
    return module_named(module.program(), module.name() + "." + std::string(name));
  return value;
}

Value Resolver::served_by_hook(Module& module, std::string_view name) {
  Slot& top = module.main();
  const Bindings function = top["__getattr__"].bindings();
  if (function.empty()) return {};
  const Step step(*this, &function.back(), &top[name]);
  if (!step) return {};
  const Hook& hook = hook_of(top);
  if (const Hook::Served* served = hook.find(name)) {
    Value value = served->module.empty() ? Value() : module_named(module.program(), served->module);
    for (const std::string& part : served->attributes) value = attribute(value, part);
    return value ? value : Value{ValueKind::kUnknown};
  }
  if (any_matches(hook.patterns, std::string(name))) return {ValueKind::kUnknown};
  for (Module* source : hook.forwarded) {
    if (Value value = module_attribute(*source, name, View::kRuntime)) return value;
  }
  return {};
}

Resolution Resolver::through_stars(const Site& site, std::string_view name, const NameBinding* after) {
  Slot& top = *site.scope;
  if (top.parent() != nullptr || reach_ == Reach::kPlain) return {};
  const Bindings stars = top[kStarName].bindings();
  if (stars.empty() || (after != nullptr && after->order > stars.back().order)) return {};
  Slot& slot = top[name];
  for (const StarSource& source : stars_that_bring(slot)) {
    const NameBinding& star = stars[source.index];
    if (star.order >= site.order || (after != nullptr && star.order < after->order)) continue;
    if (star.branch.typing_only && site.view == View::kRuntime) continue;
    const Step step(*this, &star, &slot);
    if (!step) continue;
    if (Value value = module_attribute(*source.module, name, site.view)) return {std::move(value), &star};
  }
  return {};
}

}  // namespace gitapi::python::names
