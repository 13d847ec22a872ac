// Chooses the extras that give a CI job what the environment that recorded had.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "ci_templates.h"
#include "gitapi/formats/source/packages.h"
#include "gitapi/interpreter/interpreter.h"
#include "gitapi/model/text.h"
#include "gitapi/record/packages.h"
#include "record/disk_folders.h"

namespace gitapi::record {
namespace {

using Distributions = std::set<std::string>;

constexpr auto kExtrasForDevelopers = std::to_array<std::string_view>(
    {"bench",       "benchmark", "build", "check",         "ci",     "cov",  "coverage", "dev",  "develop",
     "development", "doc",       "docs",  "documentation", "format", "lint", "linting",  "mypy", "release",
     "test",        "testing",   "tests", "typing"});

// "Foo_bar[x] >= 1" gives "foo-bar".
Distributions distributions_of(const std::vector<std::string>& requirements) {
  Distributions names;
  for (const std::string& requirement : requirements) {
    const std::string_view text = trimmed(requirement);
    names.insert(replaced(lower_case(text.substr(0, text.find_first_of(" \t[(<>=!~;@"))), "_", "-"));
  }
  return names;
}

Distributions installed_among(const Distributions& names, const std::string& python) {
  if (names.empty()) return {};
  const std::string answer = interpreter::run(python, {.modules = {{"installed", embedded::kInstalled}},
                                                       .input = join({names.begin(), names.end()}, "\n")});
  Distributions installed;
  for (const std::string_view name : split(answer, '\n')) installed.emplace(name);
  return installed;
}

std::vector<std::string> extras_in_use(const formats::source::ProjectNeeds& needs,
                                       const std::string& python) {
  struct Extra {
    std::string name;
    Distributions wants;
    std::ptrdiff_t lacks = 0;
  };
  std::vector<Extra> extras;
  Distributions all;
  for (const auto& [name, requirements] : needs.extras) {
    // setuptools writes a condition on a plain requirement as an extra with no name.
    if (name.starts_with(':') || std::ranges::count(kExtrasForDevelopers, lower_case(name)) > 0) continue;
    extras.push_back({name.substr(0, name.find(':')), distributions_of(requirements)});
    all.insert(extras.back().wants.begin(), extras.back().wants.end());
  }
  for (const std::string& name : distributions_of(needs.requirements)) all.erase(name);
  Distributions wanted = installed_among(all, python);
  for (Extra& extra : extras) {
    extra.lacks = std::ranges::count_if(
        extra.wants, [&](const auto& name) { return all.contains(name) && !wanted.contains(name); });
  }
  // An extra such as "all" is taken only for what no closer one brings.
  std::ranges::stable_sort(extras, {}, &Extra::lacks);
  std::set<std::string> chosen;
  for (const Extra& extra : extras) {
    if (std::erase_if(wanted, [&](const auto& name) { return extra.wants.contains(name); }) > 0)
      chosen.insert(extra.name);
  }
  return {chosen.begin(), chosen.end()};
}

}  // namespace

std::vector<std::string> install_targets(const Checkout& checkout, const std::vector<std::string>& projects,
                                         const std::string& python) {
  const DiskFolders folders(checkout);
  std::vector<std::string> targets;
  for (const std::string& project : projects) {
    const std::vector<std::string> extras =
        python.empty() ? std::vector<std::string>()
                       : extras_in_use(formats::source::needs_of_project(folders.tree(), project), python);
    targets.push_back((project.empty() ? "." : "./" + project) +
                      (extras.empty() ? "" : fmt::format("[{}]", join(extras, ","))));
  }
  return targets;
}

}  // namespace gitapi::record
