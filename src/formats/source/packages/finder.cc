// Searches a tree for projects.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "formats/source/packages/layout.h"
#include "formats/source/packages/names.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::source {
namespace packages {
namespace {

// As deep as sdk/storage/azure-storage-blob, and one more.
constexpr int kDeepestProject = 4;
constexpr std::size_t kMaxProjectBytes = std::size_t{1} << 20;
constexpr std::size_t kMaxPackages = 100'000;

struct ProjectFile {
  std::string_view name;
  Project (*read)(std::string_view bytes);
};
constexpr auto kProjectFiles = std::to_array<ProjectFile>(
    {{"pyproject.toml", read_pyproject}, {"setup.cfg", read_setup_cfg}, {"setup.py", read_setup_py}});

Project read_project_file(const ProjectFile& file, const Blob& blob) {
  if (blob.state == Blob::State::kMissing) return {.error = Problem{1, "this clone lacks its content"}};
  if (!blob.is_read() || blob.bytes.size() > kMaxProjectBytes)
    return {.error = Problem{1, "it is larger than 1 MiB, the limit for a project file"}};
  return file.read(blob.bytes);
}

struct ReadProject {
  Project project;
  bool is_missing = false;

  std::size_t weight() const { return 16 + project.modules.size(); }
};

struct FoundBelow {
  Packages found;

  std::size_t weight() const { return 1 + 4 * (found.all.size() + found.unread.size()); }
};

void take_inner(const Packages& inner, std::string_view folder, Packages& outer) {
  if (outer.all.size() + outer.unread.size() > kMaxPackages)
    throw Error(fmt::format("more than {} Python packages, which is the limit", kMaxPackages));
  for (Package package : inner.all) {
    package.path = joined(folder, package.path);
    package.project = joined(folder, package.project.value_or(""));
    outer.all.push_back(std::move(package));
  }
  for (Packages::Unread file : inner.unread) {
    file.path = joined(folder, file.path);
    outer.unread.push_back(std::move(file));
  }
}

Packages finished(const Place& tree, const PythonScope& scope, Packages packages) {
  apply_scope(tree, scope, packages);
  std::ranges::sort(packages.all, {},
                    [](const Package& package) { return std::tie(package.name, package.path); });
  packages.has_scripts = packages.all.empty() && tree.holds(Sign::kModule, tree.top, 1);
  return packages;
}

std::optional<std::string> site_packages_of(const WholeTree& tree) {
  if (tree.find("Lib/site-packages")) return "Lib/site-packages";
  const FolderEntries versions = tree.list("lib");
  for (const TreeEntry& version : versions.entries) {
    const std::string path = fmt::format("lib/{}/site-packages", version.name);
    if (version.is_folder() && tree.find(path)) return path;
  }
  return std::nullopt;
}

bool has_usual_root(const Place& tree) {
  return std::ranges::any_of(Texts{"src", "lib"}, [&](const std::string& root) {
    return !has_init(tree.list(root)) && !search(tree, {.root = root}).empty();
  });
}

// All that Python could import from the folder, whatever it is called.
PackageList importable_in(const Place& tree, const std::string& root) {
  PackageList found;
  const FolderEntries listed = tree.list(root);
  for (const TreeEntry& entry : listed.entries) {
    const std::string_view name = module_of(entry);
    if (name.empty() || is_never_api(name) || (entry.is_folder() && !tree.holds(Sign::kModule, entry.id)))
      continue;
    found.push_back({.name = std::string(name),
                     .path = joined(root, entry.name),
                     .id = entry.id,
                     .is_folder = entry.is_folder()});
  }
  return found;
}

}  // namespace
}  // namespace packages

struct PackageFinder::Memory {
  std::array<packages::Remembered<packages::ReadProject>, packages::kProjectFiles.size()> files;
  std::array<packages::Remembered<packages::FoundBelow>, packages::kDeepestProject> below;  // by depth
  packages::Contents contents;

  packages::Project project_in(const Folders& folders, const FolderEntries& listed, Packages& found) {
    packages::Project project;
    for (std::size_t at = 0; at < files.size(); ++at) {
      const packages::ProjectFile& file = packages::kProjectFiles[at];
      const TreeEntry* entry = listed.find(file.name);
      if (entry == nullptr || entry->type != TreeEntry::Type::kFile) continue;
      const auto read = files[at].get(entry->id, [&] {
        const Blob blob = folders.read(entry->id);
        return packages::ReadProject{read_project_file(file, blob), blob.state == Blob::State::kMissing};
      });
      project.add(read->project);
      if (!read->project.error) continue;
      project.exists = project.is_partial = true;
      found.unread.push_back({std::string(file.name), *read->project.error, entry->id, read->is_missing});
    }
    return project;
  }

  // The packages of the projects in a folder and below it, by paths from there.
  Packages projects_in(const Folders& folders, const ObjectId& folder, int depth) {
    Packages found;
    const FolderEntries listed = folders.list(folder);
    // numpy once had a setup.py in each subpackage.
    if (depth > 0 && (packages::has_init(listed) || packages::is_environment(listed))) return found;
    const packages::Project project = project_in(folders, listed, found);
    if (project.exists && !project.is_application)
      found.all = packages_of(packages::Place{{&folders, folder}, &contents}, project);
    for (Package& package : found.all) package.project = "";
    if (depth == packages::kDeepestProject) return found;

    const std::size_t own = found.all.size();
    for (const TreeEntry& entry : listed.entries) {
      if (!entry.is_folder() || entry.name.find_first_of("._{") == 0) continue;
      // Further down, such a name may be a kind of plugin.
      const bool is_category = entry.name == "tools" && depth > 0 && !project.exists;
      const auto lies_there = [&](const Package& package) {
        return is_within(package.path, entry.name, '/');
      };
      if ((packages::is_seldom_api(entry.name) && !is_category) ||
          std::any_of(found.all.begin(), found.all.begin() + static_cast<std::ptrdiff_t>(own), lies_there))
        continue;
      const auto inner = below[static_cast<std::size_t>(depth)].get(
          entry.id, [&] { return packages::FoundBelow{projects_in(folders, entry.id, depth + 1)}; });
      packages::take_inner(inner->found, entry.name, found);
    }
    return found;
  }
};

PackageFinder::PackageFinder(PythonScope scope)
    : scope_(std::move(scope)), memory_(std::make_unique<Memory>()) {}
PackageFinder::~PackageFinder() = default;

Packages PackageFinder::in_repository(const Folders& folders, const ObjectId& top) const {
  if (scope_.packages && scope_.packages->empty()) return {};
  const packages::Place tree{{&folders, top}, &memory_->contents};
  Packages found = memory_->projects_in(folders, top, 0);
  if (found.all.empty()) found.all = packages::usual_packages(tree, false);
  return packages::finished(tree, scope_, std::move(found));
}

Packages PackageFinder::in_folder(const Folders& folders, const ObjectId& top, std::string_view name) const {
  if (scope_.packages && scope_.packages->empty()) return {};
  const packages::Place tree{{&folders, top}, &memory_->contents};
  const FolderEntries listed = folders.list(top);
  Packages found;
  const std::optional<std::string> site = packages::site_packages_of(tree);
  const bool is_package = packages::has_init(listed);
  if (!site &&
      (memory_->project_in(folders, listed, found).exists || (!is_package && packages::has_usual_root(tree))))
    return in_repository(folders, top);
  found.all = is_package && !site ? packages::PackageList{{.name = std::string(name), .id = top}}
                                  : packages::importable_in(tree, site.value_or(""));
  return packages::finished(tree, scope_, std::move(found));
}

ProjectNeeds needs_of_project(const WholeTree& tree, std::string_view folder) {
  packages::Project project;
  for (const packages::ProjectFile& file : packages::kProjectFiles)
    project.add(read_project_file(file, tree.read(packages::joined(folder, file.name))));
  return project.needs;
}

bool is_project_file(std::string_view file_name) {
  return file_name == "pyvenv.cfg" ||
         std::ranges::count(packages::kProjectFiles, file_name, &packages::ProjectFile::name) > 0;
}

std::string advice_on_packages(const Packages& found) {
  if (!found.missing.empty()) {
    return fmt::format(
        "the policy names the Python package {}, which is not here; check its spelling, or give the "
        "folder that holds it as `paths` under [python]",
        join(found.missing, ", "));
  }
  if (!found.has_scripts) return "";
  return "this looks like scripts or an application: it has Python files, but no package that others "
         "would import. To read some as an API, name them under [python] in .gitapi.toml, as in "
         "`packages = [\"my_module\"]`, with `paths = [\"their/folder\"]` unless they are in src/, lib/ "
         "or the top";
}

}  // namespace gitapi::formats::source
