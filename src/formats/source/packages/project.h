#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/formats/source/packages.h"

// What project files declare, in terms that fit every build tool. Paths start at the project's folder.
namespace gitapi::formats::source::packages {

using Texts = std::vector<std::string>;

struct Project {
  struct Module {
    std::string name;
    std::optional<std::string> path;  // otherwise by `folders`, or in a usual root
  };
  struct Search {
    std::optional<std::string> root;  // otherwise by `folders`, or the project's own
    Texts include;                    // globs for dotted names; none means all
    Texts exclude;
    bool takes_namespaces = false;
    bool takes_modules = false;
  };

  bool exists = false;               // a file that only configures a linter makes no project
  bool is_application = false;       // it says that it publishes nothing
  bool is_partial = false;           // there may be more packages than could be read
  bool ships_only_its_name = false;  // where nothing is declared; setuptools ships all of src/
  std::string name;
  Texts import_names;
  std::vector<Module> modules;
  std::vector<Search> searches;
  std::map<std::string, std::string, std::less<>> folders;  // by package; "" is where all others lie
  ProjectNeeds needs;
  std::optional<Problem> error;

  // A path or a glob of paths to ship, which is imported from `root` as part of the package `into`.
  void add_path(std::string_view path, std::string_view root, std::string_view into = "");
  // setuptools lets its three files share the work.
  void add(const Project& other);
};

// Bad content never throws.
Project read_pyproject(std::string_view bytes);
Project read_setup_cfg(std::string_view bytes);
Project read_setup_py(std::string_view bytes);

// Without "./" or spare slashes. The folder itself is "".
std::string plain_path(std::string_view path);
// Either may be empty.
std::string joined(std::string_view first, std::string_view second, char separator = '/');

}  // namespace gitapi::formats::source::packages
