#include "gitapi/match/alignment.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "gitapi/match/words.h"

namespace gitapi::match {
namespace {

constexpr int kGone = Alignment::kGone;
// Among the slots that lost their partner. It keeps the work linear in the length of a list.
constexpr std::size_t kFarthestRename = 24;

void link(Alignment& alignment, std::size_t from, std::size_t to) {
  alignment.successor[from] = static_cast<int>(to);
  alignment.predecessor[to] = static_cast<int>(from);
}

std::vector<std::size_t> unpaired(const std::vector<int>& partners) {
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < partners.size(); ++i) {
    if (partners[i] == kGone) positions.push_back(i);
  }
  return positions;
}

// The stretch of unpaired slots around `at`, which lies between paired ones or the list's ends.
std::pair<std::size_t, std::size_t> gap_around(const std::vector<int>& partners, std::size_t at) {
  std::size_t first = at;
  std::size_t end = at;
  while (first > 0 && partners[first - 1] == kGone) --first;
  while (end < partners.size() && partners[end] == kGone) ++end;
  return {first, end};
}

// Whether the two fill the same place in gaps of one size, after the same neighbour.
bool same_place(const Alignment& alignment, std::size_t from, std::size_t to) {
  const auto [old_first, old_end] = gap_around(alignment.successor, from);
  const auto [new_first, new_end] = gap_around(alignment.predecessor, to);
  const bool same_neighbour =
      old_first == 0 ? new_first == 0 : alignment.successor[old_first - 1] + 1 == static_cast<int>(new_first);
  return same_neighbour && old_end - old_first == new_end - new_first && from - old_first == to - new_first;
}

std::ptrdiff_t count_required(const std::vector<Slot>& slots, const std::vector<int>& partners,
                              std::size_t at) {
  const auto [first, end] = gap_around(partners, at);
  return std::ranges::count_if(std::span(slots).subspan(first, end - first),
                               [](const Slot& slot) { return slot.shape.empty(); });
}

// lr and learning_rate
bool abbreviates(std::string_view letters, std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  return words.size() > 1 &&
         std::ranges::equal(letters, words, {}, {}, [](const std::string& word) { return word[0]; });
}

// So many unrelated parameters have one of these defaults that it is no evidence.
bool is_stock_shape(std::string_view shape) {
  return shape == "=None" || shape == "=False" || shape == "=True";
}

void link_renamed(const std::vector<Slot>& before, const std::vector<Slot>& after, bool ordered,
                  Alignment& alignment) {
  const std::vector<std::size_t> gone = unpaired(alignment.successor);
  const std::vector<std::size_t> came = unpaired(alignment.predecessor);
  if (gone.empty() || came.empty()) return;
  std::vector<Name> new_names;
  new_names.reserve(came.size());
  for (const std::size_t to : came) new_names.emplace_back(after[to].name);

  const auto pass = [&](const auto& accepts) {
    for (std::size_t rank = 0; rank < gone.size(); ++rank) {
      const std::size_t from = gone[rank];
      const Name name(before[from].name);
      const std::size_t end = std::min(came.size(), rank + kFarthestRename + 1);
      for (std::size_t i = rank - std::min(rank, kFarthestRename);
           i < end && alignment.successor[from] == kGone; ++i) {
        if (alignment.predecessor[came[i]] != kGone) continue;
        const NameEdit edit = compare_names(name, new_names[i]);
        const bool far =
            edit.likeness == Likeness::kWordsAdded && edit.added.size() + edit.dropped.size() > 2;
        if (accepts(from, came[i], far ? Likeness::kSharesWords : edit.likeness))
          link(alignment, from, came[i]);
      }
    }
  };
  const auto same_shape = [&](std::size_t from, std::size_t to) {
    return before[from].shape == after[to].shape;
  };
  pass([](std::size_t, std::size_t, Likeness likeness) { return likeness >= Likeness::kTypo; });
  pass([&](std::size_t from, std::size_t to, Likeness likeness) {
    return likeness == Likeness::kWordsAdded && (ordered ? from == to : same_shape(from, to));
  });
  if (!ordered) {
    return pass([&](std::size_t from, std::size_t to, Likeness likeness) {
      return likeness == Likeness::kWordReplaced && same_shape(from, to) && same_place(alignment, from, to);
    });
  }
  pass([&](std::size_t from, std::size_t to, Likeness likeness) {
    // An optional `name` closes nearly every signature, and takes the place of whatever went before it.
    const bool stock =
        (!before[from].shape.empty() && (before[from].name == "name" || after[to].name == "name")) ||
        (is_stock_shape(before[from].shape) && likeness < Likeness::kSharesWords);
    const bool agrees = (same_shape(from, to) && !stock) || likeness >= Likeness::kWordReplaced ||
                        abbreviates(before[from].name, after[to].name) ||
                        abbreviates(after[to].name, before[from].name);
    return likeness != Likeness::kOpposite && agrees && same_place(alignment, from, to);
  });
  pass([&](std::size_t from, std::size_t to, Likeness likeness) {
    // A required parameter that keeps its position takes the same value, unless its neighbours were reworked.
    if (likeness == Likeness::kOpposite || !same_shape(from, to)) return false;
    return likeness == Likeness::kWordsAdded || (from == to && before[from].shape.empty() &&
                                                 count_required(before, alignment.successor, from) ==
                                                     count_required(after, alignment.predecessor, to));
  });
}

// A new spelling waits at the end of a list until the old one is dropped, and then takes its place.
bool replaces_old_spelling(const std::vector<Slot>& before, const Alignment& alignment, std::size_t from) {
  const auto to = static_cast<std::size_t>(alignment.successor[from]);
  return to < from && alignment.successor[to] == kGone &&
         compare_names(Name(before[to].name), Name(before[from].name)).likeness >= Likeness::kWordReplaced;
}

// Keeps in place the longest run that is still in order, preferring slots that kept their position.
void mark_moves(const std::vector<Slot>& before, Alignment& alignment) {
  std::vector<int> successor = alignment.successor;
  const std::size_t size = successor.size();
  for (std::size_t i = 0; i < size; ++i) {
    if (successor[i] != kGone && replaces_old_spelling(before, alignment, i)) successor[i] = kGone;
  }
  std::vector<std::size_t> best(size);
  std::vector<std::size_t> previous(size, size);
  std::size_t last = size;
  for (std::size_t i = 0; i < size; ++i) {
    if (successor[i] == kGone) continue;
    for (std::size_t j = 0; j < i; ++j) {
      if (successor[j] != kGone && successor[j] < successor[i] && best[j] >= best[i]) {
        best[i] = best[j];
        previous[i] = j;
      }
    }
    best[i] += size + 1 + static_cast<std::size_t>(successor[i] == static_cast<int>(i));
    alignment.moved[i] = true;
    if (last == size || best[i] >= best[last]) last = i;
  }
  for (; last != size; last = previous[last]) alignment.moved[last] = false;
}

}  // namespace

Alignment align(const std::vector<Slot>& before, const std::vector<Slot>& after, bool ordered) {
  Alignment alignment{std::vector<int>(before.size(), kGone), std::vector<int>(after.size(), kGone),
                      std::vector<bool>(before.size())};
  for (std::size_t from = 0; from < before.size(); ++from) {
    for (std::size_t to = 0; to < after.size() && alignment.successor[from] == kGone; ++to) {
      if (alignment.predecessor[to] == kGone && before[from].name == after[to].name)
        link(alignment, from, to);
    }
  }
  link_renamed(before, after, ordered, alignment);
  if (ordered) mark_moves(before, alignment);
  return alignment;
}

Alignment align_positional(const std::vector<Slot>& before, const std::vector<Slot>& after) {
  const bool same_types = std::ranges::equal(before, after, {}, &Slot::shape, &Slot::shape);
  if (!same_types || std::ranges::is_permutation(before, after, {}, &Slot::name, &Slot::name))
    return align(before, after, true);
  std::vector<int> in_place(before.size());
  std::iota(in_place.begin(), in_place.end(), 0);
  return {in_place, in_place, std::vector<bool>(before.size())};
}

}  // namespace gitapi::match
