// Applies the policy's `packages` and `paths`.
#include <algorithm>
#include <tuple>

#include "formats/source/packages/layout.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::source::packages {
namespace {

// Where the policy says to look, then in what was found, and last in the usual places. So a policy that was
// written for today's layout also serves the commits before it.
PackageList locate_named(const Place& tree, const std::string& name, const Texts& paths,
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

}  // namespace

void apply_scope(const Place& tree, const PythonScope& scope, Packages& packages) {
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

}  // namespace gitapi::formats::source::packages
