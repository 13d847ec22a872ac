#include "gitapi/python/api/namespace.h"
#include "gitapi/model/text.h"

#include <algorithm>
#include <iterator>

namespace gitapi::python {
namespace {

const PlacedMember* find_among(const std::vector<PlacedMember>& members, std::string_view name) {
  const auto name_of = [](const PlacedMember& placed) { return std::string_view(placed.member->name); };
  const auto found = std::ranges::lower_bound(members, name, {}, name_of);
  return found != members.end() && found->member->name == name ? &*found : nullptr;
}

}  // namespace

bool Traits::operator==(const Traits& other) const {
  return sort == other.sort && final == other.final && slots == other.slots && typed == other.typed &&
         open == other.open && open_hook == other.open_hook && open_state == other.open_state &&
         unknown_base == other.unknown_base && generic_in_stub == other.generic_in_stub &&
         type_parameters == other.type_parameters && is_equal(generic_bases, other.generic_bases) &&
         indirect_bases == other.indirect_bases && fields == other.fields && patterns == other.patterns &&
         missing == other.missing;
}

const Traits& Namespace::traits() const {
  static const Traits kNone;
  return more ? *more : kNone;
}

const PlacedMember* Namespace::find(std::string_view name) const { return find_among(members, name); }

const PlacedMember* Namespace::find_reachable(std::string_view name) const {
  const PlacedMember* listed = find(name);
  return listed != nullptr ? listed : find_among(unlisted_members, name);
}

const PlacedMember* Namespace::constructor() const {
  const PlacedMember* init = find("__init__");
  const PlacedMember* maker = find("__new__");
  if (maker == nullptr || has_hidden_signature(*maker->member, true)) return init;
  return init == nullptr || has_hidden_signature(*init->member, true) ? maker : init;
}

bool any_matches(const std::vector<std::string>& globs, const std::string& name) {
  return std::ranges::any_of(globs, [&](const std::string& glob) { return glob_matches(glob, name); });
}

bool may_compute(const Namespace& space, std::string_view name) {
  return space.traits().open || any_matches(space.traits().patterns, std::string(name));
}

void sort_members(Namespace& space) {
  const auto by_name = [](const PlacedMember& a, const PlacedMember& b) {
    return a.member->name < b.member->name;
  };
  // A generated file is two sorted runs: values, then callables.
  auto& members = space.members;
  const auto second_run = std::ranges::is_sorted_until(members, by_name);
  if (std::is_sorted(second_run, members.end(), by_name)) {
    std::ranges::inplace_merge(members, second_run, by_name);
  } else {
    std::ranges::stable_sort(members, by_name);
  }
}

void set_unlisted_apart(Namespace& space) {
  const auto is_unlisted = [](const PlacedMember& placed) { return placed.member->facts().unlisted; };
  std::ranges::copy_if(space.members, std::back_inserter(space.unlisted_members), is_unlisted);
  if (!space.unlisted_members.empty()) std::erase_if(space.members, is_unlisted);
}

}  // namespace gitapi::python
