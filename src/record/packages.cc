// Turns the packages that a comparison would read into what Python can import.
#include "gitapi/record/packages.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "gitapi/formats/source/packages.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "gitapi/record/folder.h"
#include "record/disk_folders.h"

namespace gitapi::record {
namespace {

namespace source = formats::source;
using NameSet = std::set<std::string>;

// Links can make a circle.
constexpr int kDeepestPackage = 8;

bool is_excluded(const PythonScope& scope, const std::string& name) {
  return std::ranges::any_of(scope.exclude, [&](const std::string& glob) {
    return glob_matches(glob, name) || glob_matches(glob + ".*", name);
  });
}

bool is_public(const PythonScope& scope, const std::string& name) {
  const auto includes = [&](const std::string& glob) {
    return glob_matches(glob, name) || is_within(glob, name);
  };
  const bool is_named = scope.packages && std::ranges::count(*scope.packages, name) > 0;
  return !is_excluded(scope, name) &&
         (is_named || !last_part(name).starts_with('_') || std::ranges::any_of(scope.include, includes));
}

// Other projects add to a namespace, so importing all of it would record theirs too.
bool is_namespace(const Folders& folders, const FolderEntries& folder) {
  const TreeEntry* init = folder.find("__init__.py");
  if (init == nullptr) return true;
  const Blob text = folders.read(init->id);
  const auto says = [&](std::string_view word) { return text.bytes.find(word) != std::string_view::npos; };
  return (says("extend_path") || says("declare_namespace")) && !says("\ndef ") && !says("\nclass ") &&
         !says("\nfrom .");
}

void add_importable(const Folders& folders, const PythonScope& scope, const ObjectId& folder,
                    const std::string& name, int depth, NameSet& names) {
  const FolderEntries listed = folders.list(folder);
  const auto is_module = [&](const TreeEntry& entry) {
    return entry.name.ends_with(".py") && !entry.name.starts_with('_');
  };
  if (!is_namespace(folders, listed) || std::ranges::any_of(listed.entries, is_module)) {
    names.insert(name);
    return;
  }
  for (const TreeEntry& entry : listed.entries) {
    const std::string inner = name + "." + std::string(entry.name);
    if (entry.is_folder() && depth > 0 && source::is_identifier(entry.name) && is_public(scope, inner))
      add_importable(folders, scope, entry.id, inner, depth - 1, names);
  }
}

// By files such as fast.pyx and fast.cpython-312-x86_64-linux-gnu.so. `described` gets those with source or a
// stub.
void list_modules(const Folders& folders, const ObjectId& folder, const std::string& name, int depth,
                  NameSet& compiled, NameSet& described) {
  const FolderEntries listed = folders.list(folder);
  for (const TreeEntry& entry : listed.entries) {
    const std::string_view stem = entry.name.substr(0, entry.name.find('.'));
    if (!source::is_identifier(stem)) continue;
    const std::string module = stem == "__init__" ? name : name + "." + std::string(stem);
    const std::string_view ending = last_part(entry.name);
    if (entry.is_folder()) {
      if (depth > 0) list_modules(folders, entry.id, module, depth - 1, compiled, described);
    } else if (ending == "py" || ending == "pyi") {
      described.insert(module);
    } else if (ending == "pyx" || ending == "pyd" || (ending == "so" && !stem.starts_with("lib"))) {
      compiled.insert(module);
    }
  }
}

// Nothing where a project file gives the folder another name, so that only an installed copy can be imported.
std::optional<std::string> root_of(const source::Package& package) {
  const std::string tail = replaced(package.name, ".", "/");
  const std::string path = "/" + std::string(package.is_folder ? package.path : parent_of(package.path));
  if (!path.ends_with("/" + tail)) return std::nullopt;
  return path.size() == tail.size() + 1 ? "." : path.substr(1, path.size() - tail.size() - 2);
}

std::vector<std::string> outermost(const NameSet& names) {
  std::vector<std::string> kept;
  for (const std::string& name : names) {
    if (kept.empty() || !is_within(name, kept.back())) kept.push_back(name);
  }
  return kept;
}

std::optional<Recorded> recorded_in(const WholeTree& tree, const std::string& folder, int depth) {
  const FolderEntries listed = tree.list(folder);
  NameSet symbols;
  for (const TreeEntry& entry : listed.entries) {
    if (entry.is_folder() || !entry.name.ends_with(".pbtxt")) continue;
    if (const std::string symbol = recorded_symbol(tree.folders->read(entry.id).bytes); !symbol.empty())
      symbols.insert(symbol);
  }
  if (!symbols.empty()) return Recorded{folder.empty() ? "." : folder, outermost(symbols)};
  for (const TreeEntry& entry : listed.entries) {
    if (!entry.is_folder() || depth == 0 || entry.name == ".git" || source::is_never_api(entry.name))
      continue;
    const std::string inner = (folder.empty() ? "" : folder + "/") + std::string(entry.name);
    if (std::optional<Recorded> found = recorded_in(tree, inner, depth - 1)) return found;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> usual_paths() { return {"src", "."}; }

Layout find_packages(const Checkout& checkout, const PythonScope& scope) {
  const DiskFolders folders(checkout);
  const source::Packages found = source::PackageFinder(scope).in_repository(folders, folders.tree().top);
  if (!scope.packages && !found.unread.empty()) {
    const source::Packages::Unread& file = found.unread.front();
    throw Error(fmt::format("{}:{}: {}; mend the file, or name the packages", file.path, file.problem.line,
                            file.problem.reason));
  }
  NameSet names;
  NameSet importable;
  NameSet roots;
  NameSet projects;
  NameSet compiled;
  NameSet described;
  for (const source::Package& package : found.all) {
    if (!package.is_wanted) continue;
    if (package.is_folder)
      list_modules(folders, package.id, package.name, kDeepestPackage, compiled, described);
    if (!is_public(scope, package.name)) continue;
    names.insert(package.name);
    NameSet own;
    if (package.is_folder && !package.path.ends_with("-stubs"))
      add_importable(folders, scope, package.id, package.name, kDeepestPackage, own);
    if (package.path.ends_with(".py")) own.insert(package.name);
    if (own.empty()) continue;
    importable.merge(own);
    if (const std::optional<std::string> root = root_of(package)) roots.insert(*root);
    if (package.project) projects.insert(*package.project);
  }
  for (const std::string& project : projects) {
    for (const std::string& module : source::needs_of_project(folders.tree(), project).compiled) {
      if (!module.empty()) compiled.insert(module);
    }
  }
  Layout layout{.packages = outermost(names),
                .importable = outermost(importable),
                .projects = {projects.begin(), projects.end()},
                .advice = source::advice_on_packages(found)};
  if (!std::ranges::all_of(roots,
                           [](const auto& root) { return std::ranges::count(usual_paths(), root) > 0; }))
    layout.paths.assign(roots.begin(), roots.end());
  std::ranges::copy_if(compiled, std::back_inserter(layout.unstubbed), [&](const auto& module) {
    return !described.contains(module) && !is_excluded(scope, module);
  });
  return layout;
}

std::optional<Recorded> find_recorded(const Checkout& checkout, const std::string& likeliest) {
  const DiskFolders folders(checkout);
  const std::optional<Recorded> there = recorded_in(folders.tree(), likeliest == "." ? "" : likeliest, 0);
  return there ? there : recorded_in(folders.tree(), "", kDeepestPackage);
}

}  // namespace gitapi::record
