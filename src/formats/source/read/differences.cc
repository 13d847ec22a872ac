#include "formats/source/read/differences.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace gitapi::formats::source {
namespace {

using Export = names::ModuleApi::Export;

// Calls `visit` with the two items of each name where they differ. Either may be null.
template <typename Items, typename Name, typename Visit>
void visit_differing(const Items& before, const Items& after, const Name& name_of, const Visit& visit) {
  auto old = before.begin();
  auto now = after.begin();
  while (old != before.end() || now != after.end()) {
    if (old != before.end() && now != after.end() && *old == *now) {
      ++old;
      ++now;
      continue;
    }
    const int order = old == before.end()  ? 1
                      : now == after.end() ? -1
                                           : name_of(*old).compare(name_of(*now));
    const auto* had = order <= 0 ? &*old++ : nullptr;
    visit(had, order >= 0 ? &*now++ : nullptr);
  }
}

class DifferenceFinder {
 public:
  DifferenceFinder(SourceApi& before, SourceApi& after) : before_(before), after_(after) {}

  ChangedSpaces find() {
    visit_differing(
        before_.snapshot().modules, after_.snapshot().modules,
        [](const SharedModule& module) -> const std::string& { return module->space->path; },
        [&](const SharedModule* had, const SharedModule* has) {
          add_module(had != nullptr ? had->get() : nullptr, has != nullptr ? has->get() : nullptr);
        });
    if (!classes_.empty()) add_public_names();
    ChangedSpaces changed;
    for (const std::string& path : paths_) {
      if (const python::Held held = before_.find_public(path)) changed.before.push_back(held);
      if (const python::Held held = after_.find_public(path)) changed.after.push_back(held);
    }
    for (const Class& type : classes_) {
      if (type.before == nullptr || type.after == nullptr || type.was_public) continue;
      changed.before.push_back({type.before});
      if (paths_.contains(type.after->path) && after_.find_public(type.after->path)) continue;
      changed.after.push_back({type.after});
    }
    return changed;
  }

 private:
  struct Class {
    const python::Namespace* before = nullptr;
    const python::Namespace* after = nullptr;
    bool was_public = false;
  };

  void add_module(const names::ModuleApi* had, const names::ModuleApi* has) {
    static const names::ModuleApi kNone;
    const names::ModuleApi& old = had != nullptr ? *had : kNone;
    const names::ModuleApi& now = has != nullptr ? *has : kNone;
    using SharedClass = std::shared_ptr<const python::Namespace>;
    visit_differing(
        old.classes, now.classes, [](const SharedClass& type) -> const std::string& { return type->path; },
        [&](const SharedClass* was, const SharedClass* is) {
          classes_.push_back({was != nullptr ? was->get() : nullptr, is != nullptr ? is->get() : nullptr});
        });
    const bool was_public = had != nullptr && before_.is_public(old);
    const bool is_public = has != nullptr && after_.is_public(now);
    if (old.space == now.space || (!was_public && !is_public)) return;
    const std::string& path = (had != nullptr ? old : now).space->path;
    paths_.insert(path);
    visit_differing((was_public ? old : kNone).exported_classes, (is_public ? now : kNone).exported_classes,
                    [](const Export& each) -> const std::string& { return each.name; },
                    [&](const Export* was, const Export* is) {
                      paths_.insert(path + "." + (was != nullptr ? was : is)->name);
                    });
  }

  void add_public_names() {
    std::unordered_multimap<std::size_t, Class*> by_hash;
    for (Class& type : classes_)
      by_hash.emplace(TextHash()((type.before != nullptr ? type.before : type.after)->path), &type);
    // A name that only the other side has is among the paths already.
    before_.for_each_export([&](const names::ModuleApi& module, const Export& each) {
      for (auto [entry, end] = by_hash.equal_range(each.origin_hash); entry != end; ++entry) {
        Class& type = *entry->second;
        if (type.before == nullptr || type.before->path != each.origin) continue;
        type.was_public = true;
        paths_.insert(module.space->path + "." + each.name);
      }
    });
  }

  SourceApi& before_;
  SourceApi& after_;
  std::set<std::string> paths_;
  std::vector<Class> classes_;
};

}  // namespace

ChangedSpaces changed_spaces(SourceApi& before, SourceApi& after) {
  return DifferenceFinder(before, after).find();
}

}  // namespace gitapi::formats::source
