#include "formats/source/format.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "formats/source/read/differences.h"
#include "formats/source/read/made_tree.h"
#include "formats/source/read/other_parent.h"
#include "formats/source/read/read_ahead.h"
#include "formats/source/read/recent_snapshots.h"
#include "formats/source/read/thorough.h"
#include "gitapi/formats/source/reader.h"
#include "gitapi/python/compare/compare.h"

namespace gitapi::formats::source {
namespace {

std::map<std::string, std::vector<std::string>> packages_by_surface(std::span<const std::string> packages) {
  std::map<std::string, std::vector<std::string>> surfaces;
  for (const std::string& package : packages)
    surfaces[package.substr(0, package.find('.'))].push_back(package);
  return surfaces;
}

// The two sides as they are compared. A file that does not parse is made the same on both.
class Sides {
 public:
  Sides(const SourceDifferences& differences, Judgement& judgement)
      : before(differences.before),
        after(differences.after),
        differences_(differences),
        judgement_(judgement) {
    for (const SourceDifference& file : differences.changed) {
      if (is_always_read_file(file.name, differences.scope.packages, differences.scope.policy)) {
        read(file);
        continue;
      }
      may_differ = true;
      if (is_python_file(file.name)) unread_.push_back(&file);
    }
  }

  // Tests and excluded modules matter only where something has imported them. Gives whether a side has
  // changed.
  bool read_imported(const Snapshot& old, const Snapshot& now) {
    const std::pair known(before.top, after.top);
    std::erase_if(unread_, [&](const SourceDifference* file) {
      const std::string module = module_of_file(file->name);
      const bool is_imported = old.module(module) != nullptr || now.module(module) != nullptr;
      if (is_imported) read(*file);
      return is_imported;
    });
    return known != std::pair(before.top, after.top);
  }

  SourceTree before;
  SourceTree after;
  bool may_differ = false;

 private:
  void read(const SourceDifference& file) {
    const SharedFile now = differences_.after.load(file.name);
    const SharedFile old = differences_.before.load(file.name);
    const bool is_old_unread = old != nullptr && old->error;
    const bool is_new_unread = now != nullptr && now->error;
    if (is_old_unread) report(differences_.before, file.name, *old, Side::kBefore);
    if (is_new_unread) report(differences_.after, file.name, *now, Side::kAfter);
    if (is_old_unread || is_new_unread) {
      SourceTree& side = is_old_unread ? before : after;
      side.top = with_file(side.top.get(), file.name, is_old_unread ? file.after : file.before);
      if (side.top == nullptr) side.top = std::make_shared<const SourceFolder>();
      return;
    }
    // What a package exports also depends on which names its functions use.
    if (old != nullptr && now != nullptr && !file.name.ends_with("/__init__.py") &&
        outline_of(old)->digest() == outline_of(now)->digest())
      return;
    may_differ = true;
    // Threads can index at once, and must take turns to resolve.
    for (const SharedFile& each : {old, now}) {
      if (each != nullptr) outline_of(each)->scope();
    }
  }

  void report(const SourceTree& tree, const std::string& name, const ApiFile& file, Side side) {
    if (!is_always_read(module_of_file(name), differences_.scope.packages, differences_.scope.policy)) return;
    const std::string path = tree.path_of(name);
    report_problems(path, side, file.error, {}, judgement_.diagnostics);
    judgement_.material.insert(path);
  }

  const SourceDifferences& differences_;
  Judgement& judgement_;
  std::vector<const SourceDifference*> unread_;
};

// A change points at the definition, but a file that only exports the name has its part too.
void add_exporting_files(const SourceDifferences& differences, Judgement& judgement) {
  std::set<std::string_view> holders;
  for (const Change& change : judgement.changes) {
    for (const std::string* name : {&change.place.symbol, &change.place.from})
      holders.insert({*name, parent_of(*name)});
  }
  for (const SourceDifference& file : differences.changed) {
    if (holders.contains(module_of_file(file.name)))
      judgement.material.insert(
          (file.after != nullptr ? differences.after : differences.before).path_of(file.name));
  }
}

class PythonSourceFormat : public SourceFormat {
 public:
  PythonSourceFormat(bool plain, bool keeps_models) : plain_(plain), keeps_models_(keeps_models) {}

  std::string_view name() const override { return "python"; }
  SharedFile read(std::string_view bytes, const SharedFile& like) const override {
    return read_python(bytes, plain_ ? names::Reading::kWhole : names::Reading::kInPieces, like);
  }
  std::vector<const RuleInfo*> kinds() const override { return python::python_kinds(); }

  Judgement compare(const SourceDifferences& differences) const override {
    Judgement judgement;
    const std::uint64_t number = recent_.next_number();
    if (has_nothing_wanted(differences, number)) return judgement;
    const ReadAhead ahead(differences);
    Sides sides(differences, judgement);
    const SourceScope& scope = differences.scope;
    if (!sides.may_differ && !plain_) {
      recent_.note_alike(sides.before, sides.after, scope);
      return judgement;
    }
    SharedSnapshot old;
    SharedSnapshot now;
    do {
      std::tie(old, now) = snapshots_of(sides, scope, number, differences.may_use_thread);
    } while (sides.read_imported(*old, *now));

    std::vector<python::ApiSurface> surfaces;
    for (const auto& [surface, packages] : packages_by_surface(scope.packages)) {
      const auto before = std::make_shared<SourceApi>(old, sides.before, packages, scope.policy);
      const auto after = std::make_shared<SourceApi>(now, sides.after, packages, scope.policy);
      ChangedSpaces changed = changed_spaces(*before, *after);
      if (changed.before.empty() && changed.after.empty()) continue;
      surfaces.push_back({surface,
                          {before, std::move(changed.before)},
                          {after, std::move(changed.after)},
                          before->exists() ? Standing::kLasting : Standing::kNew});
    }
    if (surfaces.empty()) return judgement;
    judgement.take(python::compare_apis(std::move(surfaces), differences.hints, scope.keyword_only));
    if (!judgement.changes.empty()) add_exporting_files(differences, judgement);
    return judgement;
  }

  std::vector<Diagnostic> list(const SourceTree& side, const SourceScope& scope,
                               const std::function<void(ListedSymbol&&)>& take) const override {
    const SharedSnapshot snapshot = snapshot_of(side, scope, recent_.next_number());
    for (const auto& [surface, packages] : packages_by_surface(scope.packages)) {
      SourceApi api(snapshot, side, packages, scope.policy);
      std::vector<python::Held> spaces = api.handed_out();
      for (const auto* more : {&api.modules(), &api.classes()})
        spaces.insert(spaces.end(), more->begin(), more->end());
      python::list_symbols(api, spaces, surface, scope.keyword_only, take);
    }
    return unread_files(side, scope.packages, scope.policy);
  }

  std::shared_ptr<const ApiModel> model(const SourceTree& side, const SourceScope& scope) const override {
    return std::make_shared<SourceApi>(thorough_.of(side, scope), side,
                                       std::vector(scope.packages.begin(), scope.packages.end()),
                                       scope.policy);
  }

 private:
  bool has_nothing_wanted(const SourceDifferences& differences, std::uint64_t number) const {
    if (differences.only.empty()) return false;
    const SharedSnapshot merge = snapshot_of(differences.after, differences.scope, number);
    OtherParents afresh;
    return (plain_ ? afresh : other_parents_)
        .has_all(differences.only, differences.before, *merge, differences.scope.policy);
  }

  std::pair<SharedSnapshot, SharedSnapshot> snapshots_of(const Sides& sides, const SourceScope& scope,
                                                         std::uint64_t number, bool may_use_thread) const {
    if (keeps_models_) return thorough_.keep(sides.before, sides.after, scope, may_use_thread);
    // A walk goes back in time, so the new side is the nearer.
    SharedSnapshot now = snapshot_of(sides.after, scope, number);
    return {snapshot_of(sides.before, scope, number), std::move(now)};
  }

  SharedSnapshot snapshot_of(const SourceTree& side, const SourceScope& scope, std::uint64_t number) const {
    return plain_ ? SnapshotMaker().snapshot_of(side, scope.packages, scope.policy)
                  : recent_.of(side, scope, number);
  }

  bool plain_;
  bool keeps_models_;
  mutable RecentSnapshots recent_;
  mutable OtherParents other_parents_;
  mutable ThoroughSnapshots thorough_;
};

}  // namespace

std::unique_ptr<const SourceFormat> make_format(bool plain, bool keeps_models) {
  return std::make_unique<const PythonSourceFormat>(plain, keeps_models);
}

}  // namespace gitapi::formats::source
