#include <algorithm>
#include <cstdint>

#include "formats/typed/pairing/members.h"

namespace gitapi::formats::typed {
namespace {

using match::Alignment;
using match::Slot;

std::vector<Slot> slots_of(const Member& member, const TypeRenames* renames) {
  std::vector<Slot> slots;
  slots.reserve(member.params.size());
  for (const Param& param : member.params) {
    slots.push_back({param.name, renames != nullptr ? renames->applied_to(param.type.key) : param.type.key});
  }
  return slots;
}

void connect(Alignment& alignment, std::size_t from, std::size_t to) {
  alignment.successor[from] = static_cast<int>(to);
  alignment.predecessor[to] = static_cast<int>(from);
}

// A longest common subsequence of the types, which keeps the earliest that it can.
void connect_in_order(const std::vector<Slot>& before, const std::vector<Slot>& after, Alignment& alignment) {
  const std::size_t width = after.size() + 1;
  std::vector<std::uint16_t> longest((before.size() + 1) * width);
  for (std::size_t i = before.size(); i-- > 0;) {
    for (std::size_t j = after.size(); j-- > 0;) {
      longest[i * width + j] = before[i].shape == after[j].shape
                                   ? static_cast<std::uint16_t>(longest[(i + 1) * width + j + 1] + 1)
                                   : std::max(longest[(i + 1) * width + j], longest[i * width + j + 1]);
    }
  }
  for (std::size_t i = 0, j = 0; i < before.size() && j < after.size();) {
    if (before[i].shape == after[j].shape) {
      connect(alignment, i++, j++);
    } else if (longest[(i + 1) * width + j] > longest[i * width + j + 1]) {
      ++i;
    } else {
      ++j;
    }
  }
}

// Without names, parameters that fill the same gap between unchanged ones have changed their types.
void connect_gaps(Alignment& alignment) {
  std::size_t to = 0;
  for (std::size_t from = 0; from < alignment.successor.size(); ++from) {
    if (alignment.moved[from]) continue;
    if (alignment.successor[from] != Alignment::kGone) {
      to = static_cast<std::size_t>(alignment.successor[from]) + 1;
    } else if (to < alignment.predecessor.size() && alignment.predecessor[to] == Alignment::kGone) {
      connect(alignment, from, to++);
    }
  }
}

Alignment align_by_type(const std::vector<Slot>& before, const std::vector<Slot>& after) {
  Alignment alignment{std::vector<int>(before.size(), Alignment::kGone),
                      std::vector<int>(after.size(), Alignment::kGone), std::vector<bool>(before.size())};
  std::size_t differences = 0;
  for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    differences += before[i].shape != after[i].shape ? 1 : 0;
  }
  if (before.size() != after.size() || differences > 1) connect_in_order(before, after, alignment);
  for (std::size_t from = 0; differences > 1 && from < before.size(); ++from) {
    for (std::size_t to = 0; to < after.size() && alignment.successor[from] == Alignment::kGone; ++to) {
      if (alignment.predecessor[to] != Alignment::kGone || before[from].shape != after[to].shape) continue;
      connect(alignment, from, to);
      alignment.moved[from] = true;
    }
  }
  connect_gaps(alignment);
  return alignment;
}

}  // namespace

Alignment align_parameters(const Member& before, const Member& after, const TypeRenames& renames) {
  const std::vector<Slot> old_slots = slots_of(before, &renames);
  const std::vector<Slot> new_slots = slots_of(after, nullptr);
  const auto is_named = [](const Slot& slot) { return !slot.name.empty(); };
  if (std::ranges::none_of(old_slots, is_named) || std::ranges::none_of(new_slots, is_named))
    return align_by_type(old_slots, new_slots);
  // Compiled callers pass by position, as graphs do, so under the same types a new name is a rename.
  return match::align_positional(old_slots, new_slots);
}

}  // namespace gitapi::formats::typed
