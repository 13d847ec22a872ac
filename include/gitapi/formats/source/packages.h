#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_file.h"
#include "gitapi/model/folders.h"
#include "gitapi/model/python_scope.h"

// Finds the Python packages of a tree, from its project files and the names in its folders. It runs nothing.
namespace gitapi::formats::source {

// A folder, or one `.py` or `.pyi` file, and the module that it is. Several may share a namespace.
struct Package {
  std::string name;  // dotted only where the policy or a project file puts it inside a namespace
  std::string path;  // from the top; "" is the top itself
  ObjectId id;
  bool is_folder = true;
  // False where the policy's `packages` leaves it out. Names may still lead into it.
  bool is_wanted = true;
  std::vector<std::string> left_out;   // globs for the modules in it that its project does not ship
  std::optional<std::string> project;  // the folder of the project files that publish it

  std::string_view top_name() const { return std::string_view(name).substr(0, name.find('.')); }
};

struct Packages {
  struct Unread {
    std::string path;
    Problem problem;
    ObjectId id;
    bool is_missing = false;  // this clone lacks it
  };
  std::vector<Package> all;  // by name, then by path
  // Project files that could not be read. Their packages are guessed, so one that is missing may not be gone.
  std::vector<Unread> unread;
  std::vector<std::string> missing;  // of the policy's `packages`
  bool has_scripts = false;          // there is Python at the top or one folder down, if no package is found
};

// Remembers each project file and each folder by its id, so a commit costs the folders that it changed, down
// to the packages and never inside them. Safe to share by threads.
class PackageFinder {
 public:
  explicit PackageFinder(PythonScope scope);
  ~PackageFinder();

  Packages in_repository(const Folders& folders, const ObjectId& top) const;
  // For a folder that a user named: a project, an environment, a folder of packages and modules, or a
  // package, which is then called `name`.
  Packages in_folder(const Folders& folders, const ObjectId& top, std::string_view name) const;

 private:
  struct Memory;
  PythonScope scope_;
  std::unique_ptr<Memory> memory_;
};

// What it takes to install a project, and to import all of it.
struct ProjectNeeds {
  std::vector<std::string> requirements;                   // as written, like those of the extras
  std::map<std::string, std::vector<std::string>> extras;  // by name
  std::vector<std::string> compiled;                       // dotted names of extension modules
};
ProjectNeeds needs_of_project(const WholeTree& tree, std::string_view folder);

// As far as ASCII can tell; Python has the last word on other letters.
bool is_identifier(std::string_view name);

// Tests, documentation and examples, which are no API even where a project ships them.
bool is_never_api(std::string_view name);

// A snapshot must hold these beside the source, or the finder would see another layout than in a commit.
bool is_project_file(std::string_view file_name);

// What to tell a user who expected source to be read, where no package is wanted. Empty where nothing
// suggests Python.
std::string advice_on_packages(const Packages& found);

}  // namespace gitapi::formats::source
