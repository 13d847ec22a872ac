#include "formats/source/read/snapshot.h"

#include <algorithm>
#include <set>
#include <utility>

#include "gitapi/model/text.h"

namespace gitapi::formats::source {
namespace {

// The threads of a walk ask for a few neighbouring commits, not quite in order.
constexpr std::size_t kMostRecent = 8;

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
      *place = std::make_shared<const names::ModuleApi>(
          names::ModuleApi{.space = std::make_shared<const python::Namespace>(std::move(space)),
                           .classes = *place != nullptr ? (*place)->classes : decltype(target->classes)(),
                           .exported_classes = target->exported_classes,
                           .given = target->given});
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
  for (const Recent& each : recent_) {
    if (each.id == tree.top->id && std::ranges::equal(each.packages, packages)) return each.snapshot;
  }
  if (library_ == nullptr) {
    policy_ = policy;
    tree_ = {};
    sorted_.clear();
    library_ = std::make_unique<names::Library>(names::Library::Setting{
        .find = [this](const std::string& module) { return files_of_module(tree_, module); },
        .rank = [this](const std::string& module) { return rank_of(module, policy_); },
        .is_thorough = is_thorough_});
  }
  try {
    move_to(tree, packages);
    recent_.push_front({tree.top->id, packages_, collect()});
  } catch (...) {
    // A missing blob leaves it half-way.
    library_.reset();
    throw;
  }
  recent_.resize(std::min(recent_.size(), kMostRecent));
  return recent_.front().snapshot;
}

void SnapshotMaker::move_to(const SourceTree& tree, std::span<const std::string> packages) {
  const SourceTree last = std::exchange(tree_, tree);
  const auto modules_that_differ = [&](const SourceFolder* from) {
    std::set<std::string> modules;
    for (const SourceDifference& file : differences_between(from, tree.top.get())) {
      const std::string module = module_of_file(file.name);
      modules.insert(module);
      // The packages above list it, and a namespace exists only through what it holds.
      if (file.before != nullptr && file.after != nullptr) continue;
      for (std::string_view above = parent_of(module); !above.empty(); above = parent_of(above))
        modules.emplace(above);
    }
    return modules;
  };
  std::set<std::string> modules = modules_that_differ(last.top.get());
  for (const std::string& module : modules) library_->reload(module);
  if (!std::ranges::equal(packages_, packages)) {
    packages_.assign(packages.begin(), packages.end());
    if (last.top != nullptr) modules = modules_that_differ(nullptr);
  }
  for (const std::string& module : modules) {
    if (is_always_read(module, packages_, policy_)) library_->api_of(module);
  }
}

SharedSnapshot SnapshotMaker::collect() {
  auto snapshot = std::make_shared<Snapshot>();
  const std::vector<std::string>& opened = library_->opened();
  do {
    if (sorted_.size() < opened.size()) {
      sorted_ = opened;
      std::ranges::sort(sorted_);
    }
    snapshot->modules.clear();
    for (const std::string& name : sorted_) {
      if (SharedModule module = library_->api_of(name)) snapshot->modules.push_back(std::move(module));
    }
  } while (sorted_.size() < opened.size());
  if (std::ranges::any_of(snapshot->modules,
                          [](const SharedModule& each) { return !each->exported_modules.empty(); }))
    add_public_names(snapshot->modules);
  return snapshot;
}

}  // namespace gitapi::formats::source
