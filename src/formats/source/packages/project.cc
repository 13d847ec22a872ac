#include "formats/source/packages/project.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi::formats::source::packages {

std::string plain_path(std::string_view path) {
  const std::string slashed = replaced(trimmed(path), "\\", "/");
  std::string plain;
  for (const std::string_view part : split(slashed, '/')) {
    if (part != ".") plain = joined(plain, part);
  }
  return plain;
}

std::string joined(std::string_view first, std::string_view second, char separator) {
  std::string whole(first);
  if (!first.empty() && !second.empty()) whole += separator;
  return whole.append(second);
}

void Project::add_path(std::string_view path, std::string_view root, std::string_view into) {
  std::string place = plain_path(root);
  std::string module = replaced(plain_path(into), "/", ".");
  const std::string whole = plain_path(path);
  if (!place.empty() && !is_within(whole, place, '/')) return;
  for (std::string_view part : split(std::string_view(whole).substr(place.size()), '/')) {
    if (part.empty()) continue;
    if (part.find_first_of("*?[") != std::string_view::npos) {
      if (!module.empty()) break;
      const bool files = part.ends_with(".py");
      if (files) part.remove_suffix(3);
      searches.push_back({.root = place,
                          .include = {std::string(part)},
                          .takes_namespaces = !files,
                          .takes_modules = files || !place.empty()});
      return;
    }
    if (part.ends_with(".py") || part.ends_with(".pyi")) part = parent_of(part);
    if (part == "__init__") break;
    place = joined(place, part);
    module = joined(module, part, '.');
  }
  if (module.empty()) {
    searches.push_back({.root = place, .takes_namespaces = true, .takes_modules = !place.empty()});
  } else {
    modules.push_back({module, place});
  }
}

void Project::add(const Project& other) {
  const auto extend = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
  exists = exists || other.exists;
  is_application = is_application || other.is_application;
  is_partial = is_partial || other.is_partial;
  ships_only_its_name = ships_only_its_name || other.ships_only_its_name;
  if (name.empty()) name = other.name;
  extend(import_names, other.import_names);
  extend(modules, other.modules);
  extend(searches, other.searches);
  folders.insert(other.folders.begin(), other.folders.end());
  extend(needs.requirements, other.needs.requirements);
  needs.extras.insert(other.needs.extras.begin(), other.needs.extras.end());
  extend(needs.compiled, other.needs.compiled);
}

}  // namespace gitapi::formats::source::packages
