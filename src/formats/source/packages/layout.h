#pragma once

#include <string_view>
#include <vector>

#include "formats/source/packages/project.h"

// Where packages lie in one folder. Paths start at the top of `tree`.
namespace gitapi::formats::source::packages {

using PackageList = std::vector<Package>;

inline constexpr std::string_view kUsualRoots[] = {"src", "", "lib", "python"};

// Those that the project declares, or else the one of its name, or else the usual ones.
PackageList packages_of(const WholeTree& tree, const Project& project);

// Those in src/, lib/ and the top. A project that has some in src/ ships all of that, lone modules too, and
// no more.
PackageList usual_packages(const WholeTree& tree, bool has_project);

PackageList search(const WholeTree& tree, const Project::Search& search, std::string_view project_name = "");

// The folder or the files that `import NAME` would find in `root`.
PackageList module_in(const WholeTree& tree, std::string_view root, std::string_view name);

// Whether a module lies in the folder, or at most `depth` folders below it.
bool holds_python(const Folders& folders, const ObjectId& folder, int depth);

// Leaves out what the list has already, by itself or as part of a package.
void add_packages(PackageList& list, PackageList more);

}  // namespace gitapi::formats::source::packages
