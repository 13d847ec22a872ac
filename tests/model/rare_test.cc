#include "gitapi/model/rare.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <vector>

namespace gitapi {
namespace {

TEST(Rare, ReadsLikeItsValueAndCopiesIt) {
  RareText text;
  EXPECT_EQ(text, "");
  text = std::string_view("one");
  RareText copy = text;
  copy.edit() += " more";
  EXPECT_EQ(fmt::format("{}, {}", text, copy), "one, one more");
  EXPECT_LT(text, copy);

  Rare<std::vector<int>> list = {1};
  list.push_back(2);
  EXPECT_EQ(list.get(), (std::vector{1, 2}));
  list.edit().clear();
  EXPECT_TRUE(list.empty());
}

TEST(Rare, AnEmptyTextInAnOptionalIsAValue) {
  Rare<std::optional<std::string>> value = "";
  EXPECT_EQ(value.value_or("none"), "");
  EXPECT_NE(value, std::nullopt);
  value.reset();
  EXPECT_EQ(value.value_or("none"), "none");
}

}  // namespace
}  // namespace gitapi
