#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/ops/op.h"

namespace gitapi::formats::ops {

struct OpListSide {
  std::vector<OpDef> ops;
  std::optional<Problem> error;
  std::optional<Problem> warning;
};

struct OpLists {
  OpListSide before;
  OpListSide after;
};

// Remembers parsed ops, since a walk meets each version of one where it comes and where it goes.
// Bounded, and safe to share by threads.
class OpCache {
 public:
  OpCache();
  ~OpCache();
  struct State;
  State& state() { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

// Gives at least the ops that differ between two op lists. Without a cache, it gives every op.
OpLists read_op_lists(std::string_view before, std::string_view after, OpCache* cache);

// Nothing where the list lacks the op, or cannot be read.
std::optional<OpDef> read_listed_op(std::string_view list, const std::string& name);

}  // namespace gitapi::formats::ops
