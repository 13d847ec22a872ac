#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "gitapi/impact/code.h"
#include "gitapi/impact/release_fit.h"
#include "gitapi/model/api_model.h"
#include "gitapi/model/review.h"

// Where a user's Python code meets a change. The code is parsed and never run. Failures throw Error.
namespace gitapi::impact {

// Each surface of one side, by its name. Those that are not Python are passed over.
using Models = std::vector<std::pair<std::string, std::shared_ptr<const ApiModel>>>;

struct Rewrite {
  std::string shown;
  std::filesystem::path path;
  std::string before;
  std::string after;
};

struct Question {
  const Review& review;  // with every finding, since a call is bound against all the changes to its callee
  Models before;
  Models after;
  std::string surface;                            // the one that a plain import means; empty for any
  std::function<bool(const Finding&)> is_wanted;  // empty for all
  // Gets each file that can be mended, and gives true where it has stored it. Empty to rewrite nothing.
  std::function<bool(const Rewrite&)> store;
};

struct Answer {
  // Those that some use meets. A finding that breaks some uses and puts others at risk is here twice, once
  // with each severity. Last come the deprecations of names that the code uses.
  std::vector<Finding> findings;
  std::vector<Use> unjudged;
  bool is_all_read = true;  // false where a whole file or cell is among those
  std::size_t files = 0;
  std::size_t mendable = 0;          // lines on which a rewrite leaves no break
  std::vector<std::string> remarks;  // for stderr
};

bool has_python(const Models& models);

// Whether it is an environment or another folder of Python source, and not itself a package.
bool holds_packages(const std::filesystem::path& folder);

class Project;

// Reads the files, and parses none yet.
std::shared_ptr<Project> read_project(const Code& code);

// The top-level modules that the code may import, or that may implement those.
std::vector<std::string> imported_modules(const Project& project);

Answer assess(const Question& question, Project& project);

// `list` gives the surfaces of the release with that index, and is called twice for each, to hold only one.
ReleaseFit fit_releases(const std::vector<std::string>& tags, const std::function<Models(std::size_t)>& list,
                        const Code& code, const std::string& surface);

}  // namespace gitapi::impact
