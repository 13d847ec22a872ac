#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace gitapi::readers {

// Pieces of two op lists, each from one "op {" line to the next.
struct DifferingBlocks {
  std::vector<std::string_view> before;
  std::vector<std::string_view> after;
};

// Leaves out only blocks that both lists hold, byte for byte. It is quick where the lists are
// sorted by name, as generated, and right in any case.
DifferingBlocks differing_blocks(std::string_view before, std::string_view after);

}  // namespace gitapi::readers
