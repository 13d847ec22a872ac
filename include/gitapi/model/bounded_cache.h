#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace gitapi {

// Keeps what was used lately, up to twice `budget` in weight. When the young generation is full it
// replaces the old one, which costs less than tracking the order of use. Not thread-safe.
template <typename Key, typename Value, typename Hash = std::hash<Key>>
class BoundedCache {
 public:
  explicit BoundedCache(std::size_t budget) : budget_(budget) {}

  // The pointer lasts until the next call.
  template <typename Lookup>
  const Value* find(const Lookup& key) {
    if (const Slot* young = young_.find(key)) return &young->value;
    const Slot* old = old_.find(key);
    return old != nullptr ? &put(Slot(*old)).value : nullptr;
  }

  void insert(Key key, Value value, std::size_t weight) {
    put({std::move(key), std::move(value), std::max<std::size_t>(weight, 1)});
  }

 private:
  struct Slot {
    Key key{};
    Value value{};
    std::size_t weight = 0;  // 0 in an empty slot
  };

  // Open addressing: a lookup misses the processor's cache once, where std::unordered_map does thrice.
  class Generation {
   public:
    template <typename Lookup>
    const Slot* find(const Lookup& key) {
      if (used_ == 0) return nullptr;
      const Slot& slot = place_of(key);
      return slot.weight != 0 ? &slot : nullptr;
    }

    Slot& put(Slot&& item) {
      if (2 * (used_ + 1) > slots_.size()) {
        for (Slot& kept :
             std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(2 * slots_.size(), 16)))) {
          if (kept.weight != 0) place_of(kept.key) = std::move(kept);
        }
      }
      Slot& slot = place_of(item.key);
      used_ += slot.weight == 0;
      return slot = std::move(item);
    }

   private:
    template <typename Lookup>
    Slot& place_of(const Lookup& key) {
      for (std::size_t at = Hash()(key);; ++at) {
        Slot& slot = slots_[at & (slots_.size() - 1)];
        if (slot.weight == 0 || slot.key == key) return slot;
      }
    }

    std::vector<Slot> slots_;
    std::size_t used_ = 0;
  };

  Slot& put(Slot&& item) {
    if (weight_ + item.weight > budget_) {
      old_ = std::exchange(young_, {});
      weight_ = 0;
    }
    weight_ += item.weight;
    return young_.put(std::move(item));
  }

  std::size_t budget_;
  std::size_t weight_ = 0;
  Generation young_;
  Generation old_;
};

}  // namespace gitapi
