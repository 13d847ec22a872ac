#include "formats/source/filing.h"

#include <algorithm>
#include <array>

#include "gitapi/formats/source/packages.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::source {
namespace {

// A compiled module, or what one is made from, shows that a name without source still exists.
constexpr std::array<std::string_view, 4> kCompiledEndings = {".so", ".pyd", ".pyx", ".c"};

SourceRoot root_of_package(Package package) {
  std::string name = replaced(package.name, ".", "/");
  if (!package.is_folder) name += package.path.ends_with(".pyi") ? ".pyi" : ".py";
  return {.package = std::move(package.name),
          .name = std::move(name),
          .path = std::move(package.path),
          .id = package.id,
          .is_folder = package.is_folder,
          .is_api = package.is_wanted,
          .left_out = std::move(package.left_out)};
}

class PackageFiling : public SourceFiling {
 public:
  explicit PackageFiling(const PythonScope& scope) : finder_(scope) {}

  Role role_of(std::string_view file_name) const override { return role_of_file(file_name); }

  bool tells_roots(std::string_view file_name) const override { return is_project_file(file_name); }

  std::string module_of(std::string_view name) const override {
    const std::string path = replaced(name.substr(0, name.find('.')), "/", ".");
    return last_part(path) == "__init__" ? std::string(parent_of(path)) : path;
  }

  SourceRoots find_roots(const WholeTree& tree, const std::optional<std::string>& called) const override {
    Packages found = called ? finder_.in_folder(*tree.folders, tree.top, *called)
                            : finder_.in_repository(*tree.folders, tree.top);
    SourceRoots roots{.unfound = found.missing};
    if (std::ranges::none_of(found.all, &Package::is_wanted)) roots.advice = advice_on_packages(found);
    for (Package& package : found.all) roots.all.push_back(root_of_package(std::move(package)));
    for (Packages::Unread& file : found.unread) {
      roots.unread.push_back({std::move(file.path), std::move(file.problem),
                              file.is_missing ? std::optional(file.id) : std::nullopt});
    }
    return roots;
  }

 private:
  PackageFinder finder_;
};

}  // namespace

std::unique_ptr<const SourceFiling> make_filing(const PythonScope& scope) {
  return std::make_unique<const PackageFiling>(scope);
}

SourceFiling::Role role_of_file(std::string_view file_name) {
  using enum SourceFiling::Role;
  const auto ends_it = [&](std::string_view ending) { return file_name.ends_with(ending); };
  if (ends_it(".py") || ends_it(".pyi")) return kSource;
  return file_name == "py.typed" || std::ranges::any_of(kCompiledEndings, ends_it) ? kMarker : kNone;
}

}  // namespace gitapi::formats::source
