#include "python/compare/rules/public_classes.h"

#include <algorithm>

#include "gitapi/python/api/builtins.h"
#include "gitapi/python/api/stability.h"
#include "gitapi/python/api/type_names.h"

namespace gitapi::python::compare {

PythonApi& PublicClasses::api(Side side) const {
  return *(side == Side::kAfter ? surface_.after : surface_.before).api;
}

PublicClasses::Successors& PublicClasses::all_successors() {
  if (successors_) return *successors_;
  successors_.emplace();
  std::unordered_map<std::string_view, std::string_view> before;
  for (const Held& held : surface_.before.changed) before.emplace(held->path, held->implementation());
  for (const Held& held : surface_.after.changed) {
    const std::string_view now = held->implementation();
    const auto was = before.find(held->path);
    if (was == before.end() || was->second == now || now.empty() || held->unlisted) continue;
    successors_->classes[was->second].insert(now);
    successors_->short_names.emplace(short_type_name(was->second), short_type_name(now));
  }
  return *successors_;
}

std::optional<Stability> PublicClasses::stability(Side side, std::string_view implementation) {
  auto& known = stabilities_[side == Side::kAfter];
  if (const auto found = known.find(implementation); found != known.end()) return found->second;
  std::optional<Stability> most;
  for (const Held& type : api(side).public_classes(implementation))
    most = std::max(most, std::optional(stability_of_symbol(type->path, {})));
  return known.emplace(implementation, most).first->second;
}

const Namespace* PublicClasses::find(Side side, std::string_view implementation) const {
  const std::vector<Held> names = api(side).public_classes(implementation);
  return names.empty() ? nullptr : names.front().space;
}

const std::set<std::string_view>& PublicClasses::successors(std::string_view implementation) {
  return all_successors().classes[implementation];
}

const Namespace* PublicClasses::find_any(Side side, std::string_view implementation) {
  auto& known = found_[side == Side::kAfter];
  if (const auto found = known.find(implementation); found != known.end()) return found->second;
  return known.emplace(implementation, api(side).find_class(implementation).space).first->second;
}

bool PublicClasses::has_become(std::string_view before, std::string_view after) {
  if (renames_.contains({before, after}) || builtin_name(before) == builtin_name(after)) return true;
  const auto& taken_over = all_successors().classes;
  if (const auto found = taken_over.find(before); found != taken_over.end() && found->second.contains(after))
    return true;
  if (!in_same_library(before, after)) return false;
  const auto is_gone = [&] { return find_any(Side::kAfter, before) == nullptr; };
  const auto is_new = [&] { return find_any(Side::kBefore, after) == nullptr; };
  const std::string_view was = last_part(before);
  const std::string_view now = last_part(after);
  if (was == now) return is_gone() || is_new();
  // A class that is made private, or public, has a finding of its own. Nobody names one that stays private.
  const bool is_private_rename =
      was.starts_with('_') && now.starts_with('_') && parent_of(before) == parent_of(after);
  const bool gains_or_loses_mark =
      (was.starts_with('_') && was.substr(1) == now) || (now.starts_with('_') && now.substr(1) == was);
  return (is_private_rename || gains_or_loses_mark) && is_gone() && is_new();
}

bool PublicClasses::exports_short_name(Side side, std::string_view name) {
  auto& names = short_names_[side == Side::kAfter];
  if (!names) {
    names.emplace();
    for (const Held& type : api(side).classes()) names->insert(short_type_name(type->implementation()));
  }
  return names->contains(name);
}

bool PublicClasses::has_successor_called(std::string_view name, std::string_view successor) {
  return all_successors().short_names.contains({name, successor});
}

}  // namespace gitapi::python::compare
