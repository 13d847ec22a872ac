#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "python/names/outline/scope.h"

namespace gitapi::python::names {

// Owns items that have a name(), and finds one with a single miss of the processor's cache. A walk asks
// millions of times, and std::unordered_map compares the text of every key in a table of up to twenty.
template <typename Item>
class NameTable {
 public:
  Item* find(std::string_view name) const {
    if (rows_.empty()) return nullptr;
    const std::uint64_t hash = hash_of(name);
    for (std::size_t at = hash;; ++at) {
      const Row& row = rows_[at & (rows_.size() - 1)];
      if (row.item == nullptr || (row.hash == hash && row.item->name() == name)) return row.item.get();
    }
  }

  // Its name must be new.
  Item& add(std::unique_ptr<Item> item) {
    if (4 * ++size_ > 3 * rows_.size()) {
      for (Row& row : std::exchange(rows_, std::vector<Row>(std::max<std::size_t>(2 * rows_.size(), 4)))) {
        if (row.item != nullptr) place(std::move(row));
      }
    }
    const std::uint64_t hash = hash_of(item->name());
    return place({hash, std::move(item)});
  }

  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (const Row& row : rows_) {
      if (row.item != nullptr) visit(*row.item);
    }
  }

 private:
  struct Row {
    std::uint64_t hash = 0;
    std::unique_ptr<Item> item;
  };

  static std::uint64_t hash_of(std::string_view name) {
    std::uint64_t hash = name.size();
    std::uint64_t word = 0;
    for (; name.size() >= sizeof word; name.remove_prefix(sizeof word)) {
      std::memcpy(&word, name.data(), sizeof word);
      hash = mix(hash, word);
    }
    for (const char c : name) word = word << 8 | static_cast<unsigned char>(c);
    return mix(mix(hash, word), 0);
  }

  Item& place(Row row) {
    std::size_t at = row.hash;
    while (rows_[at & (rows_.size() - 1)].item != nullptr) ++at;
    return *(rows_[at & (rows_.size() - 1)] = std::move(row)).item;
  }

  std::vector<Row> rows_;
  std::size_t size_ = 0;
};

}  // namespace gitapi::python::names
