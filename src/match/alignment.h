#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/pair.h"

namespace gitapi::match {

// A parameter, an op's argument or an attr.
struct Slot {
  std::string_view name;
  std::string shape;  // what stays the same when it is only renamed: its default, or its type
};

// Pairs by name, then finds renames. Where `ordered`, a position is evidence and moves are marked.
Alignment align(const std::vector<Slot>& before, const std::vector<Slot>& after, bool ordered);

// For an op's inputs or outputs, which graphs connect by position: under the same types in the same
// order, (x, y) to (y, dy) is two renames.
Alignment align_tensors(const std::vector<Slot>& before, const std::vector<Slot>& after);

// Nothing where either signature is unknown.
std::optional<Calls> align_calls(const Symbol& before, const Symbol& after);

}  // namespace gitapi::match
