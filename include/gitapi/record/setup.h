#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/python_scope.h"

// What `init` writes. `top` is the top of the working tree.
namespace gitapi::record {

std::string python_table(const PythonScope& scope);
std::string record_table(const PythonScope& scope, const std::string& output,
                         const std::vector<std::string>& may_print, const std::string& setup);

enum class Forge { kGitHub, kGitLab, kGitea };

// By the host of the remote's web page, or else by the CI files that are there.
std::optional<Forge> guess_forge(const std::string& top, std::string_view web_url);

// For the job that checks that recorded goldens are fresh.
struct GoldensJob {
  std::string python_version;         // an API may depend on it; empty for the newest
  std::vector<std::string> targets;   // of `pip install`
  bool imports_from_checkout = true;  // so compiled modules must be built there
};

struct CiPlan {
  Forge forge = Forge::kGitHub;
  std::string home;  // the web address of gitapi's own repository
  std::string version;
  std::optional<GoldensJob> goldens;
};

struct CiFile {
  std::string path;  // from the top
  std::string text;
  bool is_addition = false;  // to a file that exists, which is left to the user
};

// Throws Error where it is no repository's address.
void check_home(std::string_view home);

// What the repository still lacks.
std::optional<CiFile> ci_file(const std::string& top, const CiPlan& plan);

// As "3.12". Throws Error.
std::string version_of_python(const std::string& python);

}  // namespace gitapi::record
