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

bool is_modern(const ModuleFiles& files) { return files.code == nullptr || files.code->is_modern(); }

auto shape_of(const ModuleFiles& files) {
  return std::tuple(files.exists, files.is_package, files.is_namespace, files.is_guessed, files.typed,
                    files.code != nullptr, files.stub != nullptr, is_opaque(files), is_modern(files));
}

bool are_equal(Bindings a, Bindings b) {
  return std::ranges::equal(a, b, {}, &NameBinding::digest, &NameBinding::digest);
}

const Scope* members_of(Bindings bindings) {
  const NameBinding* type = class_among(bindings);
  return type != nullptr ? type->members : nullptr;
}

// Takes the bindings of that name off the front.
Bindings take_group(Bindings& rest, std::string_view name) {
  std::size_t count = 0;
  // Versions share most of their text, so equal names mostly have one address.
  while (count < rest.size() &&
         (rest[count].name.data() == name.data() ? rest[count].name.size() == name.size()
                                                 : rest[count].name == name))
    ++count;
  return std::exchange(rest, rest.subspan(count)).first(count);
}

}  // namespace

Slot::Slot(Module& module, bool in_stub) : module_(module), in_stub_(in_stub) {}

Slot::Slot(Slot& parent, std::string_view name)
    : module_(parent.module_), parent_(&parent), name_(name), in_stub_(parent.in_stub_) {}

// Most slots are not read again before their file changes again.
void Slot::catch_up() {
  if (std::exchange(version_, module_.version_) == module_.version_) return;
  if (parent_ == nullptr) {
    scope_ = scope_of(in_stub_ ? module_.files_.stub : module_.files_.code);
    return;
  }
  parent_->catch_up();
  bindings_ = parent_->scope_ != nullptr ? parent_->scope_->find(name_) : Bindings();
  scope_ = members_of(bindings_);
}

const std::string& Slot::path() const {
  if (parent_ == nullptr) return module_.name();
  if (path_.empty()) path_ = parent_->path() + "." + name_;
  return path_;
}

Bindings Slot::bindings() {
  graph().read(bindings_input_);
  catch_up();
  return bindings_;
}

const Scope& Slot::scope() {
  static const Scope kEmpty;
  graph().read(scope_input_);
  catch_up();
  return scope_ != nullptr ? *scope_ : kEmpty;
}

Slot& Slot::operator[](std::string_view name) {
  if (Slot* known = children_.find(name)) return *known;
  has_forks_ = has_forks_ || name.find(kBindingMark) != std::string_view::npos;
  return children_.add(std::make_unique<Slot>(*this, name));
}

void Slot::note_child(std::string_view name, Bindings before, Bindings after) {
  Slot* child = children_.find(name);
  if (child == nullptr) return;
  if (!are_equal(before, after)) graph().change(child->bindings_input_);
  child->note_differences(members_of(before), members_of(after));
}

void Slot::note_differences(const Scope* before, const Scope* after) {
  const bool are_both = before != nullptr && after != nullptr;
  if (before == after || (are_both && before->whole_digest == after->whole_digest)) return;
  if (!are_both || before->digest != after->digest) graph().change(scope_input_);
  Bindings old = before != nullptr ? Bindings(before->bindings) : Bindings();
  Bindings now = after != nullptr ? Bindings(after->bindings) : Bindings();
  std::vector<std::pair<std::uint32_t, std::uint32_t>> orders;  // of the bindings that stay the same
  orders.reserve(old.size());
  while (!old.empty() || !now.empty()) {
    const bool is_old_first =
        now.empty() || (!old.empty() && (old[0].digest == now[0].digest || old[0].name < now[0].name));
    const std::string_view name = (is_old_first ? old : now)[0].name;
    const Bindings had = take_group(old, name);
    const Bindings has = take_group(now, name);
    const bool is_same = are_equal(had, has);
    for (std::size_t i = 0; is_same && i < had.size(); ++i) orders.emplace_back(had[i].order, has[i].order);
    if (is_same && members_of(had) == nullptr) continue;
    note_child(name, had, has);
    for (std::size_t i = 0; has_forks_ && i < std::max(had.size(), has.size()); ++i) {
      const auto one = [&](Bindings all) { return i < all.size() ? all.subspan(i, 1) : Bindings(); };
      note_child(std::string(name) + kBindingMark + std::to_string(i + 1), one(had), one(has));
    }
  }
  if (!are_both || before->digest == after->digest) return;
  // What a name means depends on which statements come before its use.
  std::ranges::sort(orders);
  if (std::ranges::is_sorted(orders, {}, [](const auto& pair) { return pair.second; })) return;
  children_.for_each([&](const Slot& child) { graph().change(child.bindings_input_); });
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
  const auto compare = [](Slot& top, const SharedOutline& before, const SharedOutline& after) {
    if (before == nullptr || after == nullptr || before->digest() != after->digest())
      top.note_differences(scope_of(before), scope_of(after));
  };
  compare(code_, files_.code, files.code);
  compare(stub_, files_.stub, files.stub);
  ++version_;
  files_ = std::move(files);
}

Module& Program::open(std::string_view name) {
  if (Module* known = modules_.find(name)) return *known;
  auto made = std::make_unique<Module>(*this, std::string(name));
  made->load(setting_.find(made->name()));
  return *opened_.emplace_back(&modules_.add(std::move(made)));
}

Module* Program::find(std::string_view name) {
  // `from .__init__ import x` runs the package's own file.
  if (name.ends_with(".__init__")) name = parent_of(name);
  // Others' modules are many, and only their top packages are remembered.
  if (name.empty() || !open(name.substr(0, name.find('.'))).exists()) return nullptr;
  Module& module = open(name);
  return module.exists() ? &module : nullptr;
}

void Program::reload(const std::string& name) {
  if (Module* known = modules_.find(name)) known->load(setting_.find(name));
}

}  // namespace gitapi::python::names
