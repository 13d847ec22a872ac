#include "formats/source/packages/layout.h"

#include <algorithm>

#include "formats/source/packages/names.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::source::packages {
namespace {

// The folder at `path`, or else the module's source and its stub.
PackageList module_at(const Place& tree, const std::string& path, std::string_view name) {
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
  return files.empty() && is_folder && tree.holds(Sign::kModule, folder->id) ? whole : files;
}

// src/ with an __init__.py is a package. The project's own folder is a root whatever it holds.
bool is_root(const Place& tree, std::string_view root) { return root.empty() || !has_init(tree.list(root)); }

Texts roots_of(const Place& tree, const Project& project) {
  Texts roots;
  if (const auto given = project.folders.find(""); given != project.folders.end())
    roots.push_back(given->second);
  for (const std::string_view root : kUsualRoots) {
    if (is_root(tree, root)) roots.emplace_back(root);
  }
  return roots;
}

PackageList declared_module(const Place& tree, const Project& project, const Project::Module& module) {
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

PackageList declared_packages(const Place& tree, const Project& project) {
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
PackageList named_in(const Place& tree, const std::string& folder, const std::string& outer,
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

PackageList all_in(const Place& tree, const std::string& root, std::string_view project_name) {
  return search(tree, {.root = root, .takes_namespaces = true, .takes_modules = true}, project_name);
}

PackageList named_packages(const Place& tree, const Project& project) {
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

}  // namespace

PackageList module_in(const Place& tree, std::string_view root, std::string_view name) {
  return module_at(tree, joined(root, replaced(name, ".", "/")), name);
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

PackageList usual_packages(const Place& tree, bool has_project) {
  PackageList found;
  for (const std::string_view root : kUsualRoots) {
    if (!is_root(tree, root) || (root == "python" && !found.empty())) continue;
    PackageList more = search(tree, {.root = std::string(root), .takes_namespaces = root == "src"});
    std::erase_if(more, [&](const Package& package) {
      const bool is_shadowed = std::ranges::count(found, package.name, &Package::name) > 0;
      return is_shadowed || !tree.holds(Sign::kInit, package.id);
    });
    if (has_project && root == "src" && !more.empty()) break;
    add_packages(found, std::move(more));
  }
  return found.empty() && has_project && is_root(tree, "src") ? all_in(tree, "src", "") : found;
}

PackageList packages_of(const Place& tree, const Project& project) {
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
