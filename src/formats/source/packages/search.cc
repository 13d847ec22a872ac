// Searches one folder for packages, as setuptools' find_packages does.
#include <algorithm>

#include "formats/source/packages/layout.h"
#include "formats/source/packages/names.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::source::packages {
namespace {

class Searcher {
 public:
  Searcher(const Place& tree, const Project::Search& search, std::string_view project_name)
      : tree_(tree), search_(search), project_name_(normal_name(project_name)) {}

  void visit(const std::string& folder, const std::string& outer, PackageList& found) const {
    const FolderEntries listed = tree_.list(folder);
    for (const TreeEntry& entry : listed.entries) {
      if (module_of(entry).empty() || (!entry.is_folder() && !search_.takes_modules)) continue;
      const std::string name = joined(outer, module_of(entry), '.');
      if (matches(search_.exclude, name) || (outer.empty() && is_passed_over(name))) continue;
      const bool is_included = search_.include.empty() || matches(search_.include, name) ||
                               std::ranges::count(search_.include, name + ".*") > 0;
      const bool leads_on = !inside(search_.include, name).empty();
      if (!is_included && !leads_on) continue;
      const std::string path = joined(folder, entry.name);
      const bool is_regular = !entry.is_folder() || has_init(tree_.folders->list(entry.id));
      if (is_regular || (is_included && is_namespace(entry, path))) {
        found.push_back({.name = name,
                         .path = path,
                         .id = entry.id,
                         .is_folder = entry.is_folder(),
                         .left_out = inside(search_.exclude, name)});
      } else if (leads_on && search_.takes_namespaces) {
        visit(path, name, found);
      }
    }
  }

 private:
  static bool matches(const Texts& globs, const std::string& name) {
    return std::ranges::any_of(globs, [&](const std::string& glob) { return glob_matches(glob, name); });
  }

  static Texts inside(Texts globs, const std::string& name) {
    std::erase_if(globs, [&](const std::string& glob) { return !glob.starts_with(name + "."); });
    return globs;
  }

  bool is_asked_for(const std::string& name) const {
    return is_within(project_name_, normal_name(name), '_') ||
           std::ranges::any_of(search_.include,
                               [&](const std::string& glob) { return glob.starts_with(name); });
  }

  bool is_passed_over(const std::string& name) const {
    return normal_name(name) != project_name_ &&
           (is_never_api(name) || (is_seldom_api(name) && !is_asked_for(name)));
  }

  // Beside the project's files, a folder of scripts looks just like one.
  bool is_namespace(const TreeEntry& entry, const std::string& path) const {
    if (!search_.takes_namespaces) return false;
    const bool is_at_top = path == entry.name;
    if (is_at_top && std::ranges::count(kUsualRoots, entry.name) > 0) return false;
    const FolderEntries listed = tree_.folders->list(entry.id);
    if (is_environment(listed) || listed.find("pyproject.toml") != nullptr ||
        listed.find("setup.py") != nullptr)
      return false;
    const bool is_meant = search_.takes_modules || !is_at_top || is_asked_for(path);
    return is_meant ? tree_.holds(Sign::kModule, entry.id) : tree_.holds(Sign::kInit, entry.id);
  }

  const Place& tree_;
  const Project::Search& search_;
  std::string project_name_;
};

}  // namespace

PackageList search(const Place& tree, const Project::Search& search, std::string_view project_name) {
  PackageList found;
  Searcher(tree, search, project_name).visit(search.root.value_or(""), "", found);
  return found;
}

bool Place::holds(Sign sign, const ObjectId& folder, int depth) const {
  const auto look = [&] {
    const FolderEntries listed = folders->list(folder);
    const auto is_module = [](const TreeEntry& entry) {
      return !entry.is_folder() && !module_of(entry).empty();
    };
    const auto leads_to_one = [&](const TreeEntry& entry) {
      return entry.is_folder() && !module_of(entry).empty() &&
             (sign == Sign::kModule || !is_seldom_api(entry.name)) && holds(sign, entry.id, depth - 1);
    };
    return Contents::Answer{has_init(listed) ||
                            (sign == Sign::kModule && std::ranges::any_of(listed.entries, is_module)) ||
                            (depth > 0 && std::ranges::any_of(listed.entries, leads_to_one))};
  };
  return contents->answers[static_cast<std::size_t>(sign)][static_cast<std::size_t>(depth)]
      .get(folder, look)
      ->yes;
}

}  // namespace gitapi::formats::source::packages
