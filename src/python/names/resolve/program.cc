#include "python/names/resolve/program.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace gitapi::python::names {
namespace {

const Scope* scope_of(const SharedOutline& outline) {
  return outline != nullptr ? &outline->scope() : nullptr;
}

bool is_opaque(const ModuleFiles& files) {
  const SharedOutline& outline = files.code != nullptr ? files.code : files.stub;
  return outline != nullptr ? outline->error().has_value() : !files.is_namespace;
}

bool is_modern(const ModuleFiles& files) { return files.code == nullptr || files.code->scope().is_modern; }

auto shape_of(const ModuleFiles& files) {
  return std::tuple(files.exists, files.is_package, files.is_namespace, files.is_guessed, files.typed,
                    files.code != nullptr, files.stub != nullptr, is_opaque(files), is_modern(files));
}

bool are_equal(Bindings a, Bindings b) {
  return std::ranges::equal(a, b, {}, &NameBinding::digest, &NameBinding::digest);
}

// Whether the bindings that stayed the same are still in the same order, on which their meaning depends.
bool keeps_order(const Scope& before, const Scope& after) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> orders;
  orders.reserve(before.bindings.size());
  auto now = after.bindings.begin();
  for (const Bindings old : before.groups()) {
    while (now != after.bindings.end() && now->name < old[0].name) ++now;
    const auto end = std::find_if(now, after.bindings.end(),
                                  [&](const NameBinding& each) { return each.name != old[0].name; });
    if (are_equal(old, {now, end})) {
      for (const NameBinding& binding : old) orders.emplace_back(binding.order, now++->order);
    }
  }
  std::ranges::sort(orders);
  return std::ranges::is_sorted(orders, {}, [](const auto& pair) { return pair.second; });
}

}  // namespace

Slot::Slot(Module& module, bool in_stub) : module_(module), in_stub_(in_stub) {}

Slot::Slot(Slot& parent, std::string_view name)
    : module_(parent.module_), parent_(&parent), name_(name), in_stub_(parent.in_stub_) {
  if (parent.scope_ != nullptr) bindings_ = parent.scope_->find(name);
  if (const NameBinding* type = class_among(bindings_)) scope_ = type->members;
}

std::string Slot::path() const { return parent_ != nullptr ? parent_->path() + "." + name_ : module_.name(); }

Bindings Slot::bindings() {
  graph().read(bindings_input_);
  return bindings_;
}

const Scope& Slot::scope() {
  static const Scope kEmpty;
  graph().read(scope_input_);
  return scope_ != nullptr ? *scope_ : kEmpty;
}

Slot& Slot::operator[](std::string_view name) {
  if (const auto known = children_.find(name); known != children_.end()) return *known->second;
  auto child = std::make_unique<Slot>(*this, name);
  const std::string_view key = child->name_;
  return *children_.emplace(key, std::move(child)).first->second;
}

void Slot::assign(Bindings bindings) {
  if (!are_equal(bindings_, bindings)) graph().change(bindings_input_);
  bindings_ = bindings;
  const NameBinding* type = class_among(bindings);
  assign(type != nullptr ? type->members : nullptr);
}

void Slot::assign(const Scope* scope) {
  const Scope* old = std::exchange(scope_, scope);
  if (old == scope) return;
  const bool are_both = old != nullptr && scope != nullptr;
  const bool differs = !are_both || old->digest != scope->digest;
  const bool is_reordered = differs && are_both && !keeps_order(*old, *scope);
  if (differs) graph().change(scope_input_);
  for (const auto& [name, child] : children_) {
    if (is_reordered) graph().change(child->bindings_input_);
    child->assign(scope != nullptr ? scope->find(name) : Bindings());
  }
}

Module::Module(Program& program, std::string name)
    : program_(program), name_(std::move(name)), code_(*this, false), stub_(*this, true) {}

const ModuleFiles& Module::files() {
  program_.graph().read(shape_input_);
  return files_;
}

bool Module::is_opaque() { return names::is_opaque(files()); }
bool Module::is_modern() { return names::is_modern(files()); }

const std::vector<std::string>& Module::submodules() {
  program_.graph().read(submodules_input_);
  return files_.submodules;
}

namespace {

// A new file then disturbs only those who asked for its name.
bool is_submodule(Slot& slot) { return std::ranges::binary_search(slot.module().submodules(), slot.name()); }

}  // namespace

bool Module::has_submodule(std::string_view name) { return is_package() && code_[name].ask<is_submodule>(); }

const SharedOutline& Module::whole_code() {
  program_.graph().read(text_input_);
  return files_.code;
}

void Module::load(ModuleFiles files) {
  Graph& graph = program_.graph();
  if (shape_of(files) != shape_of(files_)) graph.change(shape_input_);
  if (files.submodules != files_.submodules) graph.change(submodules_input_);
  if (files.code != files_.code) graph.change(text_input_);
  code_.assign(scope_of(files.code));
  stub_.assign(scope_of(files.stub));
  files_ = std::move(files);
}

Module& Program::open(std::string_view name) {
  if (const auto known = modules_.find(name); known != modules_.end()) return *known->second;
  auto made = std::make_unique<Module>(*this, std::string(name));
  Module& module = *made;
  module.load(setting_.find(module.name()));
  modules_.emplace(module.name(), std::move(made));
  opened_.push_back(module.name());
  return module;
}

Module* Program::find(std::string_view name) {
  // Others' modules are many, and only their top packages are remembered.
  if (name.empty() || !open(name.substr(0, name.find('.'))).exists()) return nullptr;
  Module& module = open(name);
  return module.exists() ? &module : nullptr;
}

void Program::reload(const std::string& name) {
  if (const auto known = modules_.find(name); known != modules_.end())
    known->second->load(setting_.find(name));
}

}  // namespace gitapi::python::names
