// Searches a tree for projects, and applies the policy to their packages.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <tuple>

#include "formats/source/packages/layout.h"
#include "formats/source/packages/names.h"
#include "gitapi/model/bounded_cache.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::source {
namespace packages {
namespace {

// As deep as sdk/storage/azure-storage-blob, and one more.
constexpr int kDeepestProject = 4;
constexpr std::size_t kMaxProjectBytes = std::size_t{1} << 20;
constexpr std::size_t kRemembered = 1 << 16;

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

// Values by id. Two threads may make the same one, since neither holds the lock meanwhile.
template <typename Value>
class Remembered {
 public:
  template <typename Make>
  std::shared_ptr<const Value> get(const ObjectId& id, const Make& make) {
    {
      const std::lock_guard lock(mutex_);
      if (const auto* known = cache_.find(id)) return *known;
    }
    const auto made = std::make_shared<const Value>(make());
    const std::lock_guard lock(mutex_);
    cache_.insert(id, made, made->weight());
    return made;
  }

 private:
  std::mutex mutex_;
  BoundedCache<ObjectId, std::shared_ptr<const Value>> cache_{kRemembered};
};

struct ReadProject {
  Project project;
  bool is_missing = false;

  std::size_t weight() const { return 16 + project.modules.size(); }
};

struct FoundBelow {
  Packages found;

  std::size_t weight() const { return 1 + 4 * found.all.size(); }
};

void take_inner(const Packages& inner, std::string_view folder, Packages& outer) {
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

// Where the policy says to look, then in what was found, and last in the usual places. So a policy that was
// written for today's layout also serves the commits before it.
PackageList locate_named(const WholeTree& tree, const std::string& name, const Texts& paths,
                         const PackageList& found) {
  PackageList places;
  for (const std::string& root : paths) add_packages(places, module_in(tree, plain_path(root), name));
  if (!places.empty()) return places;
  for (const Package& package : found) {
    PackageList here;
    if (is_within(package.name, name)) {
      here = {package};
    } else if (package.is_folder && is_within(name, package.name)) {
      here = module_in(tree, package.path, name.substr(package.name.size() + 1));
      for (Package& inner : here) std::tie(inner.name, inner.left_out) = std::tie(name, package.left_out);
    }
    add_packages(places, std::move(here));
  }
  for (const std::string_view root : kUsualRoots) {
    if (places.empty()) places = module_in(tree, root, name);
  }
  return places;
}

void apply_scope(const WholeTree& tree, const PythonScope& scope, Packages& packages) {
  const Texts paths = scope.paths.value_or(Texts());
  for (const std::string& path : paths) {
    const std::string root = plain_path(path);
    add_packages(
        packages.all,
        search(tree, {.root = root, .takes_namespaces = !root.empty(), .takes_modules = !root.empty()}));
  }
  if (!scope.packages) return;
  PackageList wanted;
  for (const std::string& name : *scope.packages) {
    PackageList places = locate_named(tree, name, paths, packages.all);
    if (places.empty()) packages.missing.push_back(name);
    add_packages(wanted, std::move(places));
  }
  for (Package& package : wanted) {
    for (const Package& known : packages.all) {
      if (is_within(package.path, known.path, '/')) package.project = known.project;
    }
  }
  // A namesake of a wanted package would be merged into it.
  std::erase_if(packages.all, [&](const Package& known) {
    return std::ranges::any_of(wanted,
                               [&](const Package& package) { return is_within(known.name, package.name); });
  });
  for (Package& package : packages.all) package.is_wanted = false;
  packages.all.insert(packages.all.end(), wanted.begin(), wanted.end());
}

Packages finished(const WholeTree& tree, const PythonScope& scope, Packages packages) {
  apply_scope(tree, scope, packages);
  std::ranges::sort(packages.all, {},
                    [](const Package& package) { return std::tie(package.name, package.path); });
  packages.has_scripts = packages.all.empty() && holds_python(*tree.folders, tree.top, 1);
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

// All that Python could import from the folder, whatever it is called.
PackageList importable_in(const WholeTree& tree, const std::string& root) {
  PackageList found;
  const FolderEntries listed = tree.list(root);
  for (const TreeEntry& entry : listed.entries) {
    const std::string_view name = module_of(entry);
    if (name.empty() || is_never_api(name) ||
        (entry.is_folder() && !holds_python(*tree.folders, entry.id, 8)))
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
    if (project.exists && !project.is_application) found.all = packages_of({&folders, folder}, project);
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
  const WholeTree tree{&folders, top};
  Packages found = memory_->projects_in(folders, top, 0);
  if (found.all.empty()) found.all = packages::usual_packages(tree, false);
  return packages::finished(tree, scope_, std::move(found));
}

Packages PackageFinder::in_folder(const Folders& folders, const ObjectId& top, std::string_view name) const {
  if (scope_.packages && scope_.packages->empty()) return {};
  const WholeTree tree{&folders, top};
  const FolderEntries listed = folders.list(top);
  Packages found;
  if (const std::optional<std::string> root = packages::site_packages_of(tree)) {
    found.all = packages::importable_in(tree, *root);
  } else if (memory_->project_in(folders, listed, found).exists) {
    return in_repository(folders, top);
  } else if (packages::has_init(listed)) {
    found.all = {{.name = std::string(name), .id = top}};
  } else if (const bool has_root =
                 std::ranges::any_of(packages::Texts{"src", "lib"},
                                     [&](const std::string& usual) {
                                       return !packages::has_init(tree.list(usual)) &&
                                              !packages::search(tree, {.root = usual}).empty();
                                     });
             has_root) {
    return in_repository(folders, top);
  } else {
    found.all = packages::importable_in(tree, "");
  }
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
  return "this looks like scripts or an application: it has Python files, but no package that others would "
         "import. "
         "To read some as an API, name them under [python] in .gitapi.toml, as in `packages = "
         "[\"my_module\"]`, "
         "with `paths = [\"their/folder\"]` unless they are in src/, lib/ or the top";
}

}  // namespace gitapi::formats::source
