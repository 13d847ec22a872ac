#include "formats/python/rules/public_classes.h"

#include <algorithm>

#include "formats/python/language/types.h"
#include "formats/python/rules/stability.h"

namespace gitapi::formats::python {

const PublicClasses::Exports& PublicClasses::exports_of(Side side) {
  std::optional<Exports>& known = exports_[side == Side::kAfter];
  if (known) return *known;
  known.emplace();
  for (const LoadedGolden& file :
       (side == Side::kAfter ? surface_.after : surface_.before).folder->classes()) {
    const Golden& golden = file.content->golden;
    const Stability level = stability_of_symbol(golden.path, {});
    const auto [entry, is_first] = known->classes.try_emplace(golden.implementation(), level);
    entry->second = std::max(entry->second, level);
    known->goldens.try_emplace(golden.implementation(), &golden);
    if (is_first) known->short_names.insert(short_type_name(golden.implementation()));
  }
  return *known;
}

PublicClasses::Successors& PublicClasses::all_successors() {
  if (successors_) return *successors_;
  successors_.emplace();
  std::unordered_map<std::string_view, std::string_view> before;
  for (const LoadedGolden& file : surface_.before.changed)
    before.emplace(file.content->golden.path, file.content->golden.implementation());
  for (const LoadedGolden& file : surface_.after.changed) {
    const std::string_view now = file.content->golden.implementation();
    const auto was = before.find(file.content->golden.path);
    if (was == before.end() || was->second == now || now.empty()) continue;
    successors_->classes[was->second].insert(now);
    successors_->short_names.emplace(short_type_name(was->second), short_type_name(now));
  }
  return *successors_;
}

std::optional<Stability> PublicClasses::stability(Side side, std::string_view implementation) {
  const auto& classes = exports_of(side).classes;
  const auto found = classes.find(implementation);
  return found != classes.end() ? std::optional(found->second) : std::nullopt;
}

const Golden* PublicClasses::golden(Side side, std::string_view implementation) {
  const auto& goldens = exports_of(side).goldens;
  const auto found = goldens.find(implementation);
  return found != goldens.end() ? found->second : nullptr;
}

const std::set<std::string_view>& PublicClasses::successors(std::string_view implementation) {
  return all_successors().classes[implementation];
}

bool PublicClasses::exports_short_name(Side side, std::string_view name) {
  return exports_of(side).short_names.contains(name);
}

bool PublicClasses::has_successor_called(std::string_view name, std::string_view successor) {
  return all_successors().short_names.contains({name, successor});
}

}  // namespace gitapi::formats::python
