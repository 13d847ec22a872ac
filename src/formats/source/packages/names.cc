#include "formats/source/packages/names.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "gitapi/formats/source/packages.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::source {

bool is_identifier(std::string_view name) {
  const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; };
  return !name.empty() && std::isdigit(static_cast<unsigned char>(name[0])) == 0 &&
         std::ranges::all_of(name, is_letter);
}

namespace packages {
namespace {

constexpr auto kNeverApi = std::to_array<std::string_view>(
    {"conftest", "doc", "docs", "example", "examples", "setup", "test", "tests"});
constexpr auto kSeldomApi = std::to_array<std::string_view>(
    {"3rdparty",    "bench",    "benches",     "benchmark",     "benchmarks", "bin",          "build",
     "build_tools", "ci",       "demo",        "demos",         "deps",       "dist",         "e2e",
     "env",         "extern",   "external",    "fixtures",      "main",       "node_modules", "noxfile",
     "sample",      "samples",  "scripts",     "site_packages", "tasks",      "template",     "templates",
     "testdata",    "testing",  "third_party", "thirdparty",    "tools",      "tutorial",     "tutorials",
     "vendor",      "vendored", "venv"});

}  // namespace

std::string_view module_of(const TreeEntry& entry) {
  std::string_view name = entry.name;
  if (entry.is_folder()) {
    // PEP 561's name for the stubs of another package.
    if (name.ends_with("-stubs")) name.remove_suffix(6);
  } else {
    const bool is_source = name.ends_with(".py") || name.ends_with(".pyi");
    name = is_source && entry.type != TreeEntry::Type::kSubmodule ? parent_of(name) : "";
  }
  return is_identifier(name) && !name.starts_with("__") ? name : "";
}

bool has_init(const FolderEntries& folder) {
  return folder.find("__init__.py") != nullptr || folder.find("__init__.pyi") != nullptr;
}

bool is_environment(const FolderEntries& folder) {
  return folder.find("pyvenv.cfg") != nullptr || folder.find("conda-meta") != nullptr;
}

bool is_seldom_api(std::string_view name) {
  const std::string normal = normal_name(name);
  const auto has_word = [&](const std::string& word) {
    return normal.starts_with(word + "_") || normal.ends_with("_" + word);
  };
  return std::ranges::count(kNeverApi, normal) > 0 || std::ranges::count(kSeldomApi, normal) > 0 ||
         normal.starts_with("test_") || has_word("tests") || has_word("examples") ||
         normal.starts_with("docs_");
}

std::string normal_name(std::string_view name) {
  std::string normal = lower_case(name);
  std::ranges::replace_if(
      normal, [](char c) { return c == '-' || c == '.' || c == ' '; }, '_');
  return normal;
}

}  // namespace packages

bool is_never_api(std::string_view name) {
  return std::ranges::count(packages::kNeverApi, packages::normal_name(name)) > 0;
}

}  // namespace gitapi::formats::source
