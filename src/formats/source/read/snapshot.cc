#include "formats/source/read/snapshot.h"

#include <algorithm>
#include <set>
#include <utility>

#include "gitapi/model/text.h"

namespace gitapi::formats::source {
namespace {

std::string_view name_of_module(const SharedModule& module) { return module->space->path; }

// A private module under a public name has no file that would lead to it.
void add_public_names(std::vector<SharedModule>& modules) {
  const Snapshot plain{modules};
  for (const SharedModule& holder : plain.modules) {
    if (holder->space->unlisted) continue;
    for (const names::ModuleApi::Export& each : holder->exported_modules) {
      const names::ModuleApi* target = plain.module(each.origin);
      if (target == nullptr) continue;
      python::Namespace space = *target->space;
      space.path = holder->space->path + "." + each.name;
      space.unlisted = false;
      auto place = std::ranges::lower_bound(modules, space.path, {}, name_of_module);
      if (place == modules.end() || name_of_module(*place) != space.path) place = modules.emplace(place);
      names::ModuleApi twin = *target;
      twin.space = std::make_shared<const python::Namespace>(std::move(space));
      twin.classes = *place != nullptr ? (*place)->classes : decltype(target->classes)();
      twin.exported_modules = {};
      *place = std::make_shared<const names::ModuleApi>(std::move(twin));
    }
  }
}

}  // namespace

const names::ModuleApi* Snapshot::module(std::string_view name) const {
  const auto found = std::ranges::lower_bound(modules, name, {}, name_of_module);
  return found != modules.end() && name_of_module(*found) == name ? found->get() : nullptr;
}

const python::Namespace* Snapshot::defined_class(std::string_view implementation) const {
  for (std::string_view home = parent_of(implementation); !home.empty(); home = parent_of(home)) {
    const names::ModuleApi* api = module(home);
    if (api == nullptr) continue;
    const auto found = std::ranges::lower_bound(api->classes, implementation, {}, &python::Namespace::path);
    if (found != api->classes.end() && (*found)->path == implementation) return found->get();
  }
  return nullptr;
}

SharedSnapshot SnapshotMaker::snapshot_of(const SourceTree& tree, std::span<const std::string> packages,
                                          const PythonScope& policy) {
  // It is put back only if nothing throws.
  const bool is_new = library_ == nullptr;
  std::unique_ptr<MovingLibrary> library =
      is_new ? std::make_unique<MovingLibrary>(policy, is_thorough_) : std::move(library_);
  std::set<std::string> modules = library->move_to(tree);
  if (!std::ranges::equal(packages_, packages)) {
    packages_.assign(packages.begin(), packages.end());
    if (!is_new) modules = modules_that_differ(nullptr, tree.top.get());
  }
  for (const std::string& module : modules) {
    if (is_always_read(module, packages_, policy)) (*library)->open(module);
  }
  auto snapshot = std::make_shared<Snapshot>(Snapshot{(*library)->apis()});
  library_ = std::move(library);
  if (std::ranges::any_of(snapshot->modules,
                          [](const SharedModule& each) { return !each->exported_modules.empty(); }))
    add_public_names(snapshot->modules);
  return snapshot;
}

}  // namespace gitapi::formats::source
