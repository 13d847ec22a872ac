#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

namespace gitapi::python::names {

// Python's C3: appends to `order` the classes of `lists`, which are each base's own order and then the bases.
// Where no order is consistent, as Python 2 allowed, the leftmost goes first.
template <typename Class, typename Same = std::equal_to<>>
void merge_orders(std::vector<std::span<const Class>> lists, std::vector<Class>& order, Same is_same = {}) {
  const auto holds = [&](std::span<const Class> list, const Class& type) {
    return std::ranges::any_of(list, [&](const Class& other) { return is_same(other, type); });
  };
  const auto is_free = [&](std::span<const Class> candidate) {
    return std::ranges::none_of(lists, [&](auto list) { return holds(list.subspan(1), candidate[0]); });
  };
  const auto is_empty = [](std::span<const Class> list) { return list.empty(); };
  for (std::erase_if(lists, is_empty); !lists.empty(); std::erase_if(lists, is_empty)) {
    const auto found = std::ranges::find_if(lists, is_free);
    const Class& next = (found != lists.end() ? *found : lists.front())[0];
    if (!holds(order, next)) order.push_back(next);
    for (auto& list : lists) list = list.subspan(list.data() == &next || is_same(list[0], next) ? 1 : 0);
  }
}

}  // namespace gitapi::python::names
