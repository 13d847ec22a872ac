#include "formats/typed/declaration.h"

#include <algorithm>
#include <functional>
#include <tuple>

namespace gitapi::formats::typed {

void Type::sort_members() {
  const auto comes_first = [](const Member& a, const Member& b) {
    return std::tie(a.key, a.text) < std::tie(b.key, b.text);
  };
  if (std::ranges::is_sorted(members, comes_first)) return;
  // A member is large, so each is moved only once.
  std::vector<std::reference_wrapper<Member>> order(members.begin(), members.end());
  std::stable_sort(order.begin(), order.end(), comes_first);
  std::vector<Member> sorted;
  sorted.reserve(members.size());
  for (Member& member : order) sorted.push_back(std::move(member));
  members = std::move(sorted);
}

void Type::drop_repeats() {
  const auto is_repeat = [](const Member& a, const Member& b) { return a.text == b.text; };
  members.erase(std::unique(members.begin(), members.end(), is_repeat), members.end());
}

const Member* Type::find(std::string_view member_key) const {
  const auto found = std::ranges::lower_bound(members, member_key, std::less<>(), &Member::key);
  return found != members.end() && found->key == member_key ? &*found : nullptr;
}

std::span<const Member> Type::starting_with(std::string_view key_prefix) const {
  const auto start_of = [&](const Member& member) {
    return std::string_view(member.key).substr(0, key_prefix.size());
  };
  return {std::ranges::lower_bound(members, key_prefix, {}, start_of),
          std::ranges::upper_bound(members, key_prefix, {}, start_of)};
}

std::size_t count_type_parameters(std::string_view list) {
  return list.empty() ? 0 : 1 + static_cast<std::size_t>(std::ranges::count(list, ','));
}

}  // namespace gitapi::formats::typed
