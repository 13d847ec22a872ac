#include "readers/op_blocks.h"

#include <algorithm>
#include <cstring>

namespace gitapi::readers {
namespace {

constexpr std::string_view kBoundary = "\nop {";

std::size_t common_length(std::string_view a, std::string_view b) {
  constexpr std::size_t kStride = 1024;
  const std::size_t most = std::min(a.size(), b.size());
  std::size_t length = 0;
  while (length + kStride <= most && std::memcmp(a.data() + length, b.data() + length, kStride) == 0) {
    length += kStride;
  }
  while (length < most && a[length] == b[length]) ++length;
  return length;
}

std::string_view first_block(std::string_view text) {
  const auto end = text.find(kBoundary);
  return end == std::string_view::npos ? text : text.substr(0, end + 1);
}

std::string_view name_in(std::string_view block) {
  block.remove_prefix(std::min(block.find('"') + 1, block.size()));
  return block.substr(0, block.find('"'));
}

}  // namespace

DifferingBlocks differing_blocks(std::string_view before, std::string_view after) {
  DifferingBlocks blocks;
  while (before != after) {
    const auto shared = before.substr(0, common_length(before, after)).rfind(kBoundary);
    if (shared != std::string_view::npos) {
      before.remove_prefix(shared + 1);
      after.remove_prefix(shared + 1);
    }
    const std::string_view old_block = first_block(before);
    const std::string_view new_block = first_block(after);
    const int order = before.empty()  ? 1
                      : after.empty() ? -1
                                      : name_in(old_block).compare(name_in(new_block));
    if (old_block != new_block) {
      if (order <= 0) blocks.before.push_back(old_block);
      if (order >= 0) blocks.after.push_back(new_block);
    }
    if (order <= 0) before.remove_prefix(old_block.size());
    if (order >= 0) after.remove_prefix(new_block.size());
  }
  return blocks;
}

}  // namespace gitapi::readers
