#include "python/compare/types/difference.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "gitapi/model/text.h"
#include "gitapi/python/api/builtins.h"
#include "python/compare/calls/default_value.h"
#include "python/compare/rules/twins.h"
#include "python/compare/types/subtyping.h"

namespace gitapi::python::compare {
namespace {

// A union with more members is an alias, and one edit to it reaches all that use it.
constexpr std::size_t kMostWrittenOut = 3;

bool is_none(const SharedType& type) { return type->kind == Type::Kind::kNone; }

// Python's own classes come and go in unrelated places.
bool is_library_class(const SharedType& type) {
  return type->kind == Type::Kind::kClass && !parent_of(type->name).empty() && !is_builtin(type->name);
}

// Without their order and their arguments, which differ from one use to the next.
std::string names_of(const std::vector<SharedType>& members) {
  std::vector<std::string> names;
  names.reserve(members.size());
  for (const SharedType& each : members)
    names.push_back(is_library_class(each) ? twin_name(each->name) : to_text(*each));
  std::ranges::sort(names);
  return join(names, "|");
}

bool says_absent(const SharedType& type) {
  return is_none(type) || is_sentinel(fmt::format("<{}>", last_part(type->name)));
}

}  // namespace

std::vector<SharedType> own_members(const SharedType& type, const SharedType& other) {
  std::set<std::string> shared;
  for (const SharedType& member : alternatives_of(other)) shared.insert(to_text(*member));
  std::vector<SharedType> members = alternatives_of(type);
  std::erase_if(members, [&](const SharedType& member) { return shared.contains(to_text(*member)); });
  return members;
}

TypeDifference difference_of(const SharedType& before, const SharedType& after) {
  TypeDifference here{own_members(before, after), own_members(after, before)};
  here.shared = here.lost.empty() ? alternatives_of(before) : own_members(before, union_of(here.lost));
  if (here.gained.size() != 1) return here;
  const Type& now = *here.gained[0];
  const auto was = std::ranges::find_if(here.lost, [&](const SharedType& each) {
    return each->kind == now.kind && each->name == now.name && each->arguments.size() == now.arguments.size();
  });
  if (was == here.lost.end()) return here;
  std::vector<TypeDifference> inner;
  for (std::size_t i = 0; i < now.arguments.size(); ++i) {
    if (!is_equal((*was)->arguments[i], now.arguments[i]))
      inner.push_back(difference_of((*was)->arguments[i], now.arguments[i]));
  }
  if (inner.empty()) return here;
  inner[0].is_only = inner[0].is_only && inner.size() == 1 && here.lost.size() == 1;
  return std::move(inner[0]);
}

std::string group_of_edit(const TypeDifference& difference, std::string_view name) {
  const auto& [lost, gained, shared, is_only] = difference;
  if (gained.empty() && std::ranges::any_of(lost, says_absent)) return group_of_demand(name);
  const bool is_widespread = std::ranges::any_of(lost, is_library_class) ||
                             std::ranges::any_of(gained, is_library_class) ||
                             (shared.size() > kMostWrittenOut && std::ranges::none_of(gained, is_none));
  return fmt::format("type {} {}>{}", is_widespread ? "" : name, names_of(lost), names_of(gained));
}

std::string group_of_demand(std::string_view name) { return "demand for " + std::string(name); }

}  // namespace gitapi::python::compare
