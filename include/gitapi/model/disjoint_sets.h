#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace gitapi {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : root_(size) { std::iota(root_.begin(), root_.end(), 0); }

  std::size_t find(std::size_t item) {
    while (root_[item] != item) item = root_[item] = root_[root_[item]];
    return item;
  }
  // The root of `into` stays the root.
  void unite(std::size_t item, std::size_t into) { root_[find(item)] = find(into); }

 private:
  std::vector<std::size_t> root_;
};

}  // namespace gitapi
