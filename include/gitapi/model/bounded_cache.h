#pragma once

#include <cstddef>
#include <functional>
#include <unordered_map>
#include <utility>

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
    if (const auto young = young_.find(key); young != young_.end()) return &young->second.value;
    const auto old = old_.find(key);
    if (old == old_.end()) return nullptr;
    auto node = old_.extract(old);
    make_room(node.mapped().weight);
    return &young_.insert(std::move(node)).position->second.value;
  }

  void insert(Key key, Value value, std::size_t weight) {
    make_room(weight);
    young_.insert_or_assign(std::move(key), Slot{std::move(value), weight});
  }

 private:
  struct Slot {
    Value value;
    std::size_t weight;
  };
  using Generation = std::unordered_map<Key, Slot, Hash, std::equal_to<>>;

  void make_room(std::size_t weight) {
    if (weight_ + weight > budget_) {
      old_ = std::exchange(young_, {});
      weight_ = 0;
    }
    weight_ += weight;
  }

  std::size_t budget_;
  std::size_t weight_ = 0;
  Generation young_;
  Generation old_;
};

}  // namespace gitapi
