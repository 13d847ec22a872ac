#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "formats/source/packages/project.h"
#include "formats/source/packages/remembered.h"

// Where packages lie in one folder. Paths start at the top of `tree`.
namespace gitapi::formats::source::packages {

using PackageList = std::vector<Package>;

inline constexpr std::string_view kUsualRoots[] = {"src", "", "lib", "python"};

inline constexpr int kDeepestNamespace = 8;

enum class Sign { kModule, kInit };

// What `holds` has found, so that a large folder of other code is searched once in a walk.
struct Contents {
  struct Answer {
    bool yes = false;

    static std::size_t weight() { return 1; }
  };
  std::array<std::array<Remembered<Answer>, kDeepestNamespace + 1>, 2> answers;  // by sign and depth
};

struct Place : WholeTree {
  Contents* contents = nullptr;

  // Whether such a file lies in the folder, or at most `depth` folders below it.
  bool holds(Sign sign, const ObjectId& folder, int depth = kDeepestNamespace) const;
};

// Those that the project declares, or else the one of its name, or else the usual ones.
PackageList packages_of(const Place& tree, const Project& project);

// Those in src/, lib/ and the top. A project that has some in src/ ships all of that, lone modules too, and
// no more.
PackageList usual_packages(const Place& tree, bool has_project);

PackageList search(const Place& tree, const Project::Search& search, std::string_view project_name = "");

// The folder or the files that `import NAME` would find in `root`.
PackageList module_in(const Place& tree, std::string_view root, std::string_view name);

void apply_scope(const Place& tree, const PythonScope& scope, Packages& packages);

// Leaves out what the list has already, by itself or as part of a package.
void add_packages(PackageList& list, PackageList more);

}  // namespace gitapi::formats::source::packages
