#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gitapi/model/python_scope.h"

// What `init` and a bare `record` find in a working tree.
namespace gitapi::record {

struct Checkout {
  std::string top;
  // Whether git ignores a folder, which is given by its canonical path.
  std::function<bool(const std::filesystem::path& path, bool is_folder)> is_ignored;
};

// The folders from the top that packages are imported from, unless the policy names others.
std::vector<std::string> usual_paths();

struct Layout {
  std::vector<std::string> packages;    // whose source is read
  std::vector<std::string> importable;  // the same, with each namespace replaced by the packages in it
  std::vector<std::string> paths;       // to import those from; empty where the usual ones will do
  std::vector<std::string> projects;    // the folders that publish them
  std::vector<std::string> unstubbed;   // compiled modules that source cannot show
  std::string advice;                   // where there are none
};

// As a comparison finds them. It runs nothing, and throws Error where an unreadable project file leaves a
// guess.
Layout find_packages(const Checkout& checkout, const PythonScope& scope);

struct Recorded {
  std::string folder;  // from the top
  std::vector<std::string> packages;
};

// The goldens that `record` wrote, in `likeliest` or else in the first folder that has some.
std::optional<Recorded> find_recorded(const Checkout& checkout, const std::string& likeliest);

// What to give `pip install` for each project, with the extras that this interpreter has something of.
std::vector<std::string> install_targets(const Checkout& checkout, const std::vector<std::string>& projects,
                                         const std::string& python);

}  // namespace gitapi::record
