#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "gitapi/interpreter/interpreter.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"

namespace gitapi::interpreter {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_program(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

// Links are not followed: a virtual environment's Python finds its packages by the path it was called by.
std::optional<std::string> first_program(const std::vector<std::string_view>& folders,
                                         const std::vector<std::string_view>& names) {
  for (const std::string_view folder : folders) {
    for (const std::string_view name : names) {
      const fs::path path = fs::path(folder) / name;
      if (!folder.empty() && is_program(path)) return fs::absolute(path).string();
    }
  }
  return std::nullopt;
}

std::optional<std::string> in_environment(const std::string& folder) {
  return first_program({folder}, {"bin/python3", "bin/python"});
}

}  // namespace

std::string find(const std::string& chosen, const std::string& project) {
  const std::string path = variable("PATH");
  if (!chosen.empty()) {
    const bool bare = chosen.find('/') == std::string::npos;
    if (auto found = bare ? first_program(split(path, ':'), {chosen}) : std::nullopt) return *found;
    if (is_program(chosen)) return fs::absolute(chosen);
    if (auto found = in_environment(chosen)) return *found;
    throw Error(fmt::format("--python '{}' is neither a program nor an environment's folder", chosen));
  }
  if (const std::string active = variable("VIRTUAL_ENV"); !active.empty()) {
    if (auto found = in_environment(active)) return *found;
    throw Error(
        fmt::format("the active environment '{}' has no Python; activate another, or give --python", active));
  }
  // A conda environment need not have Python, and many shells activate `base` unasked.
  std::array folders = {variable("CONDA_PREFIX"), (fs::path(project) / ".venv").string()};
  if (variable("CONDA_DEFAULT_ENV") == "base") std::ranges::reverse(folders);
  for (const std::string& folder : folders) {
    if (auto found = in_environment(folder)) return *found;
  }
  if (auto found = first_program(split(path, ':'), {"python3", "python"})) return *found;
  throw Error("there is no Python on PATH; activate an environment, or give --python PATH");
}

}  // namespace gitapi::interpreter
