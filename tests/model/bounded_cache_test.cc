#include "gitapi/model/bounded_cache.h"

#include <gtest/gtest.h>

#include <memory>

namespace gitapi {
namespace {

TEST(BoundedCache, HoldsAtMostTwiceItsBudget) {
  BoundedCache<int, std::shared_ptr<int>> cache(100);
  const auto value = std::make_shared<int>();
  for (int key = 0; key < 10'000; ++key) {
    cache.insert(key, value, 10);
    ASSERT_LE(value.use_count() - 1, 20);
  }
  EXPECT_EQ(cache.find(0), nullptr);
  EXPECT_NE(cache.find(9'999), nullptr);
}

TEST(BoundedCache, KeepsWhatStaysInUse) {
  BoundedCache<int, int> cache(50);
  cache.insert(-1, 7, 1);
  for (int key = 0; key < 1'000; ++key) {
    cache.insert(key, key, 1);
    const int* kept = cache.find(-1);
    ASSERT_NE(kept, nullptr);
    EXPECT_EQ(*kept, 7);
  }
}

}  // namespace
}  // namespace gitapi
