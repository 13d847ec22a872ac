#include "formats/source/read/source_api.h"

#include <algorithm>
#include <optional>
#include <set>

#include "formats/source/read/givers.h"

namespace gitapi::formats::source {

using python::Held;
using python::Member;
using python::Namespace;
using python::PlacedMember;

namespace {

// A class that hides a module of its name stands for both.
void add_hidden_module(const Namespace& module, Namespace& type) {
  std::vector<PlacedMember> more;
  for (const PlacedMember& placed : module.members) {
    if (type.find_reachable(placed.member->name) != nullptr) continue;
    Member member = *placed.member;
    python::Facts facts = member.facts();
    if (member.kind == Member::Kind::kCallable) facts.binding = python::Binding::kStatic;
    member.set_facts(std::move(facts));
    more.push_back({std::make_shared<const Member>(std::move(member))});
  }
  type.members.insert(type.members.end(), more.begin(), more.end());
  sort_members(type);
}

}  // namespace

SourceApi::SourceApi(SharedSnapshot snapshot, SourceTree tree, std::vector<std::string> packages,
                     PythonScope policy, std::shared_ptr<const void> owner)
    : snapshot_(std::move(snapshot)),
      tree_(std::move(tree)),
      packages_(std::move(packages)),
      policy_(std::move(policy)),
      owner_(std::move(owner)) {}

bool SourceApi::is_public(const names::ModuleApi& module) const {
  return !module.space->unlisted && is_in_packages(module.space->path, packages_);
}

const std::vector<const names::ModuleApi*>& SourceApi::public_modules() {
  if (public_modules_) return *public_modules_;
  public_modules_.emplace();
  for (const SharedModule& module : snapshot_->modules) {
    if (is_public(*module)) public_modules_->push_back(module.get());
  }
  return *public_modules_;
}

bool SourceApi::exists() {
  return std::ranges::any_of(snapshot_->modules,
                             [&](const SharedModule& module) { return is_public(*module); });
}

const Namespace* SourceApi::exported_as(std::string_view path) const {
  for (std::string_view home = parent_of(path); !home.empty(); home = parent_of(home)) {
    const names::ModuleApi* module = snapshot_->module(home);
    if (module == nullptr || !is_public(*module)) continue;
    const std::string_view name = path.substr(home.size() + 1);
    const auto found =
        std::ranges::lower_bound(module->exported_classes, name, {}, &names::ModuleApi::Export::name);
    if (found != module->exported_classes.end() && found->name == name)
      return snapshot_->defined_class(found->origin);
  }
  return nullptr;
}

Held SourceApi::named(const Namespace& type, std::string_view path, bool is_unlisted) {
  Namespace& space = named_.try_emplace(std::string(path), type).first->second;
  space.path = path;
  space.unlisted = is_unlisted;
  const names::ModuleApi* hidden = snapshot_->module(path);
  if (hidden != nullptr && is_public(*hidden)) add_hidden_module(*hidden->space, space);
  return {&space};
}

Held SourceApi::find(std::string_view path) {
  if (const auto known = named_.find(path); known != named_.end()) return {&known->second};
  if (const Namespace* type = exported_as(path)) return named(*type, path, false);
  const names::ModuleApi* module = snapshot_->module(path);
  if (module != nullptr && rank_of(module->space->path, policy_) != names::Rank::kExcluded)
    return {module->space.get()};
  if (const Namespace* type = snapshot_->defined_class(path)) return {type};
  // A nested class that is inherited by one without a public name.
  const Namespace* owner = snapshot_->defined_class(parent_of(path));
  const PlacedMember* placed = owner != nullptr ? owner->find_reachable(last_part(path)) : nullptr;
  if (placed == nullptr || placed->member->kind != Member::Kind::kClass ||
      !placed->member->facts().see.empty())
    return {};
  const Namespace* type = snapshot_->defined_class(placed->member->facts().origin);
  return type != nullptr ? named(*type, path, true) : Held();
}

const std::vector<Held>& SourceApi::modules() {
  if (modules_) return *modules_;
  modules_.emplace();
  for (const names::ModuleApi* module : public_modules()) {
    if (exported_as(module->space->path) == nullptr) modules_->push_back({module->space.get()});
  }
  return *modules_;
}

void SourceApi::for_each_export(
    const std::function<void(const names::ModuleApi&, const names::ModuleApi::Export&)>& visit) {
  for (const names::ModuleApi* module : public_modules()) {
    for (const names::ModuleApi::Export& each : module->exported_classes) visit(*module, each);
  }
}

const std::vector<Held>& SourceApi::classes() {
  if (classes_) return *classes_;
  classes_.emplace();
  for_each_export([&](const names::ModuleApi& module, const names::ModuleApi::Export& each) {
    if (const Held type = find(module.space->path + "." + each.name)) classes_->push_back(type);
  });
  return *classes_;
}

void SourceApi::for_each_name_of(std::string_view implementation,
                                 const std::function<void(const std::string&)>& visit) {
  const std::size_t hash = TextHash()(implementation);
  for (const names::ModuleApi* module : public_modules()) {
    for (const names::ModuleApi::Export& each : module->exported_classes) {
      if (each.origin_hash == hash && each.origin == implementation)
        visit(module->space->path + "." + each.name);
    }
  }
}

bool SourceApi::has_public_name(std::string_view implementation) {
  bool found = false;
  for_each_name_of(implementation, [&](const std::string& /*path*/) { found = true; });
  return found;
}

std::vector<Held> SourceApi::public_classes(std::string_view implementation) {
  // Whoever has gone through all the classes is likely to ask about many.
  if (classes_) return PythonApi::public_classes(implementation);
  std::vector<Held> found;
  for_each_name_of(implementation, [&](const std::string& path) {
    if (const Held type = find(path)) found.push_back(type);
  });
  return found;
}

Held SourceApi::find_class(std::string_view implementation) {
  return {snapshot_->defined_class(implementation)};
}

std::string SourceApi::handed_out_by(std::string_view implementation) {
  // Going through the whole API once costs less than many searches.
  constexpr int kMostSearches = 24;
  if (classes_ || ++giver_searches_ > kMostSearches) return PythonApi::handed_out_by(implementation);
  const Givers givers =
      givers_of(implementation, *snapshot_, [&](std::string_view type) { return has_public_name(type); });
  if (givers.modules.empty() && givers.classes.empty()) return {};
  std::vector<Held> holders;
  std::set<std::size_t> wanted;
  for (const std::string_view type : givers.classes) wanted.insert(TextHash()(type));
  for (const names::ModuleApi* module : public_modules()) {
    if (!givers.modules.contains(module)) continue;
    const Namespace* hiding = exported_as(module->space->path);
    if (hiding != nullptr) wanted.insert(TextHash()(hiding->path));
    if (hiding == nullptr) holders.push_back({module->space.get()});
  }
  for (const names::ModuleApi* module : public_modules()) {
    for (const names::ModuleApi::Export& each : module->exported_classes) {
      if (!wanted.contains(each.origin_hash)) continue;
      if (const Held type = find(module->space->path + "." + each.name)) holders.push_back(type);
    }
  }
  return giver_of(implementation, holders, givers.private_classes);
}

std::vector<Held> SourceApi::handed_out() {
  std::vector<Held> found;
  for (const SharedModule& module : snapshot_->modules) {
    for (const auto& type : module->classes) {
      if (!PythonApi::handed_out_by(type->path).empty()) found.push_back({type.get()});
    }
  }
  return found;
}

const SourceApi::Files& SourceApi::files_of(std::string_view module) {
  if (const auto known = files_.find(module); known != files_.end()) return known->second;
  Files files{paths_of_module(*tree_.top, module)};
  if (!files.paths.code.empty()) files.code = outline_of(tree_.load(files.paths.code));
  if (!files.paths.stub.empty()) files.stub = outline_of(tree_.load(files.paths.stub));
  return files_.emplace(module, std::move(files)).first->second;
}

std::optional<SourceApi::Definition> SourceApi::definition_of(std::string_view origin) {
  if (const auto known = definitions_.find(origin); known != definitions_.end()) return known->second;
  std::optional<Definition> found;
  for (std::string_view home = parent_of(origin); !home.empty() && !found; home = parent_of(home)) {
    if (snapshot_->module(home) == nullptr) continue;
    const Files& files = files_of(home);
    for (const auto& [outline, path] :
         {std::pair(files.code.get(), &files.paths.code), std::pair(files.stub.get(), &files.paths.stub)}) {
      const std::optional<int> line =
          outline != nullptr && !found ? outline->line_of(origin.substr(home.size() + 1)) : std::nullopt;
      if (line) found = Definition{std::string(home), {tree_.path_of(*path), *line}};
    }
  }
  return definitions_.emplace(origin, std::move(found)).first->second;
}

python::Location SourceApi::file_of(std::string_view module) {
  for (std::string_view name = module; !name.empty(); name = parent_of(name)) {
    const ModulePaths paths = paths_of_module(*tree_.top, name);
    if (!paths.main().empty()) return {tree_.path_of(paths.main())};
  }
  return {};
}

python::Location SourceApi::locate(const Held& owner, const PlacedMember* member) {
  const bool in_class = owner->body == Namespace::Body::kClass;
  const std::string_view home = in_class ? owner->implementation() : owner->path;
  if (member != nullptr) {
    const python::Facts& facts = member->member->facts();
    if (member->member->kind == Member::Kind::kModule && !facts.foreign && facts.see.empty())
      return file_of(facts.origin);
    std::optional<Definition> found = facts.foreign ? std::nullopt : definition_of(facts.origin);
    if (!found) found = definition_of(std::string(home) + "." + member->member->name);
    if (found) return found->location;
  }
  const std::optional<Definition> found = in_class ? definition_of(home) : std::nullopt;
  return found ? found->location : file_of(home);
}

// A file that does not parse is the same on both sides, so nothing seems to go with it.
bool SourceApi::may_hide(std::string_view /*path*/) { return false; }

template <typename Evidence>
std::optional<Evidence> SourceApi::evidence_on(const python::Member& member, Question<Evidence> question) {
  const python::Facts& facts = member.facts();
  const std::optional<Definition> found = facts.foreign ? std::nullopt : definition_of(facts.origin);
  if (!found) return std::nullopt;
  if (bodies_ == nullptr) bodies_ = std::make_unique<names::Library>(library_setting(tree_, policy_));
  return (*bodies_.*question)(found->module, std::string_view(facts.origin).substr(found->module.size() + 1));
}

std::optional<python::BodyEvidence> SourceApi::body_of(const python::Member& callable) {
  return evidence_on(callable, &names::Library::body_of);
}

std::optional<python::ValueEvidence> SourceApi::value_of(const python::Member& constant) {
  return evidence_on(constant, &names::Library::value_of);
}

}  // namespace gitapi::formats::source
