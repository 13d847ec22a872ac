#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gitapi::match {

// Which item of an old list became which item of a new one.
struct Alignment {
  static constexpr int kGone = -1;
  std::vector<int> successor;    // by old position
  std::vector<int> predecessor;  // by new position
  std::vector<bool> moved;       // by old position: it left its place among the others
};

// A parameter, or the like.
struct Slot {
  std::string_view name;
  std::string shape;  // what stays the same when it is only renamed: its default, or its type
};

// Pairs by name, then finds renames. Where `ordered`, a position is evidence and moves are marked.
Alignment align(const std::vector<Slot>& before, const std::vector<Slot>& after, bool ordered);

// For lists that callers fill only by position: under the same types in the same
// order, (x, y) to (y, dy) is two renames.
Alignment align_positional(const std::vector<Slot>& before, const std::vector<Slot>& after);

}  // namespace gitapi::match
