#include "formats/source/packages/layout.h"

#include <algorithm>

#include "formats/source/packages/names.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::source::packages {
namespace {

constexpr int kDeepestNamespace = 8;

bool holds_init(const Folders& folders, const ObjectId& folder, int depth) {
  const FolderEntries listed = folders.list(folder);
  return has_init(listed) || (depth > 0 && std::ranges::any_of(listed.entries, [&](const TreeEntry& entry) {
                                return entry.is_folder() && !module_of(entry).empty() &&
                                       !is_seldom_api(entry.name) && holds_init(folders, entry.id, depth - 1);
                              }));
}

// The folder at `path`, or else the module's source and its stub.
PackageList module_at(const WholeTree& tree, const std::string& path, std::string_view name) {
  if (name.ends_with("-stubs")) name.remove_suffix(6);
  if (!std::ranges::all_of(split(name, '.'), is_identifier) || name.empty()) return {};
  const std::optional<TreeEntry> folder = tree.find(path);
  const bool is_folder = folder && folder->is_folder();
  PackageList whole;
  if (is_folder) whole.push_back({.name = std::string(name), .path = path, .id = folder->id});
  if (is_folder && has_init(tree.folders->list(folder->id))) return whole;
  PackageList files;
  for (const std::string& file : {path + ".py", path + ".pyi"}) {
    if (const std::optional<TreeEntry> entry = tree.find(file); entry && !entry->is_folder())
      files.push_back({.name = std::string(name), .path = file, .id = entry->id, .is_folder = false});
  }
  return files.empty() && is_folder && holds_python(*tree.folders, folder->id, kDeepestNamespace) ? whole
                                                                                                  : files;
}

// src/ with an __init__.py is a package. The project's own folder is a root whatever it holds.
bool is_root(const WholeTree& tree, std::string_view root) {
  return root.empty() || !has_init(tree.list(root));
}

Texts roots_of(const WholeTree& tree, const Project& project) {
  Texts roots;
  if (const auto given = project.folders.find(""); given != project.folders.end())
    roots.push_back(given->second);
  for (const std::string_view root : kUsualRoots) {
    if (is_root(tree, root)) roots.emplace_back(root);
  }
  return roots;
}

PackageList declared_module(const WholeTree& tree, const Project& project, const Project::Module& module) {
  if (module.path) return module_at(tree, *module.path, module.name);
  for (std::string_view outer = module.name; !outer.empty(); outer = parent_of(outer)) {
    const auto given = project.folders.find(outer);
    if (given == project.folders.end()) continue;
    return module_at(tree, plain_path(given->second + replaced(module.name.substr(outer.size()), ".", "/")),
                     module.name);
  }
  for (const std::string& root : roots_of(tree, project)) {
    if (PackageList found = module_in(tree, root, module.name); !found.empty()) return found;
  }
  return {};
}

bool is_placed(const Project& project, const Project::Module& module) {
  return module.path || project.folders.contains(module.name);
}

PackageList declared_packages(const WholeTree& tree, const Project& project) {
  std::vector<Project::Module> modules = project.modules;
  for (const auto& [name, folder] : project.folders) {
    if (!name.empty()) modules.push_back({name});
  }
  // A package comes before those in it, which then need no looking for.
  std::ranges::stable_sort(modules, {}, &Project::Module::name);
  PackageList found;
  for (const Project::Module& module : modules) {
    const bool is_inside =
        !is_placed(project, module) && std::ranges::any_of(found, [&](const Package& outer) {
          return outer.is_folder && is_within(module.name, outer.name);
        });
    const std::string top = module.name.substr(0, module.name.find('.'));
    if (!is_inside && (!is_never_api(top) || normal_name(top) == normal_name(project.name)))
      add_packages(found, declared_module(tree, project, module));
  }
  const auto given = project.folders.find("");
  for (Project::Search each : project.searches) {
    if (!each.root && given != project.folders.end()) each.root = given->second;
    add_packages(found, search(tree, each, project.name));
  }
  return found;
}

// "acme-core" may be acme_core or acme/core, in any case.
PackageList named_in(const WholeTree& tree, const std::string& folder, const std::string& outer,
                     std::string_view rest) {
  const FolderEntries listed = tree.list(folder);
  for (const TreeEntry& entry : listed.entries) {
    const std::string_view module = module_of(entry);
    if (module.empty() || !is_within(rest, lower_case(module), '_')) continue;
    const std::string name = joined(outer, module, '.');
    const std::string path = joined(folder, entry.is_folder() ? entry.name : module);
    PackageList found;
    if (module.size() == rest.size()) {
      found = module_at(tree, path, name);
    } else if (entry.is_folder() && !has_init(tree.folders->list(entry.id))) {
      found = named_in(tree, path, name, rest.substr(module.size() + 1));
    }
    // A folder that is named for the project may be the project of a workspace.
    const bool is_project = found.size() == 1 && found[0].is_folder && !has_init(tree.list(found[0].path)) &&
                            std::ranges::any_of(tree.list(found[0].path).entries, [](const TreeEntry& each) {
                              return is_project_file(each.name);
                            });
    if (!found.empty() && !is_project) return found;
  }
  return {};
}

PackageList all_in(const WholeTree& tree, const std::string& root, std::string_view project_name) {
  return search(tree, {.root = root, .takes_namespaces = true, .takes_modules = true}, project_name);
}

PackageList named_packages(const WholeTree& tree, const Project& project) {
  PackageList found;
  for (const std::string& name : project.import_names)
    add_packages(found, declared_module(tree, project, {name}));
  const auto given = project.folders.find("");
  for (const std::string& root : roots_of(tree, project)) {
    if (!found.empty()) break;
    found = named_in(tree, root, "", normal_name(project.name));
    // setuptools ships all of a folder that is only there for packages.
    const bool is_given = given != project.folders.end() && given->second == root && !root.empty();
    const bool ships_all =
        found.empty() ? is_given : (is_given || root == "src") && !project.ships_only_its_name;
    if (ships_all) found = all_in(tree, root, project.name);
  }
  return found;
}

class Searcher {
 public:
  Searcher(const WholeTree& tree, const Project::Search& search, std::string_view project_name)
      : tree_(tree), search_(search), project_name_(normal_name(project_name)) {}

  void visit(const std::string& folder, const std::string& outer, PackageList& found) const {
    const FolderEntries listed = tree_.list(folder);
    for (const TreeEntry& entry : listed.entries) {
      if (module_of(entry).empty() || (!entry.is_folder() && !search_.takes_modules)) continue;
      const std::string name = joined(outer, module_of(entry), '.');
      if (matches(search_.exclude, name) || (outer.empty() && is_passed_over(name))) continue;
      const bool is_included = search_.include.empty() || matches(search_.include, name);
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
    return is_meant ? holds_python(*tree_.folders, entry.id, kDeepestNamespace)
                    : holds_init(*tree_.folders, entry.id, kDeepestNamespace);
  }

  const WholeTree& tree_;
  const Project::Search& search_;
  std::string project_name_;
};

}  // namespace

bool holds_python(const Folders& folders, const ObjectId& folder, int depth) {
  const FolderEntries listed = folders.list(folder);
  const auto is_module = [](const TreeEntry& entry) {
    return !entry.is_folder() && !module_of(entry).empty();
  };
  return has_init(listed) || std::ranges::any_of(listed.entries, is_module) ||
         (depth > 0 && std::ranges::any_of(listed.entries, [&](const TreeEntry& entry) {
            return entry.is_folder() && !module_of(entry).empty() &&
                   holds_python(folders, entry.id, depth - 1);
          }));
}

PackageList module_in(const WholeTree& tree, std::string_view root, std::string_view name) {
  return module_at(tree, joined(root, replaced(name, ".", "/")), name);
}

PackageList search(const WholeTree& tree, const Project::Search& search, std::string_view project_name) {
  PackageList found;
  Searcher(tree, search, project_name).visit(search.root.value_or(""), "", found);
  return found;
}

void add_packages(PackageList& list, PackageList more) {
  const std::size_t known = list.size();
  for (Package& package : more) {
    const auto has_it = [&](const Package& other) {
      if (other.path == package.path) return true;
      return other.is_folder && is_within(package.name, other.name) &&
             (other.path.empty() || is_within(package.path, other.path, '/'));
    };
    if (std::none_of(list.begin(), list.begin() + static_cast<std::ptrdiff_t>(known), has_it))
      list.push_back(std::move(package));
  }
}

PackageList usual_packages(const WholeTree& tree, bool has_project) {
  PackageList found;
  for (const std::string_view root : kUsualRoots) {
    if (!is_root(tree, root) || (root == "python" && !found.empty())) continue;
    PackageList more = search(tree, {.root = std::string(root), .takes_namespaces = root == "src"});
    std::erase_if(more, [&](const Package& package) {
      const bool is_shadowed = std::ranges::count(found, package.name, &Package::name) > 0;
      return is_shadowed || !holds_init(*tree.folders, package.id, kDeepestNamespace);
    });
    if (has_project && root == "src" && !more.empty()) break;
    add_packages(found, std::move(more));
  }
  return found.empty() && has_project && is_root(tree, "src") ? all_in(tree, "src", "") : found;
}

PackageList packages_of(const WholeTree& tree, const Project& project) {
  PackageList found = declared_packages(tree, project);
  if (found.empty()) found = named_packages(tree, project);
  if (!found.empty() && !project.is_partial) return found;
  PackageList usual = usual_packages(tree, true);
  std::erase_if(usual, [&](const Package& package) {
    return std::ranges::any_of(found, [&](const Package& known) {
      return known.name == package.name || known.path.empty() || is_within(package.path, known.path, '/') ||
             is_within(known.path, package.path, '/');
    });
  });
  add_packages(found, std::move(usual));
  return found;
}

}  // namespace gitapi::formats::source::packages
