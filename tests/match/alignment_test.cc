#include "gitapi/match/alignment.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

namespace gitapi::match {
namespace {

using testing::Each;
using testing::ElementsAre;
constexpr int kGone = Alignment::kGone;

// Each item is a name, or "name=default".
std::vector<Slot> slots(std::initializer_list<std::string_view> items) {
  std::vector<Slot> list;
  for (const std::string_view item : items) {
    const std::size_t cut = std::min(item.find('='), item.size());
    list.push_back({item.substr(0, cut), std::string(item.substr(cut))});
  }
  return list;
}

Alignment in_order(std::initializer_list<std::string_view> before,
                   std::initializer_list<std::string_view> after) {
  return align(slots(before), slots(after), true);
}

TEST(Align, AnInsertionMovesNoNeighbour) {
  const Alignment alignment = in_order({"x", "name=None"}, {"x", "axis=0", "name=None"});
  EXPECT_THAT(alignment.successor, ElementsAre(0, 2));
  EXPECT_THAT(alignment.predecessor, ElementsAre(0, kGone, 1));
  EXPECT_THAT(alignment.moved, Each(false));
}

TEST(Align, OnlyTheSlotThatJumpedHasMoved) {
  EXPECT_THAT(in_order({"a", "b", "c", "d"}, {"b", "c", "d", "a"}).moved,
              ElementsAre(true, false, false, false));
}

TEST(Align, NothingMovesInAnUnorderedList) {
  EXPECT_THAT(align(slots({"a", "b"}), slots({"b", "a"}), false).moved, Each(false));
}

TEST(Align, ARespellingIsFoundAnywhere) {
  EXPECT_THAT(in_order({"keep_dims=None", "x"}, {"x", "keepdims=False"}).successor, ElementsAre(1, 0));
}

TEST(Align, ARequiredSlotInTheSamePlaceIsRenamed) {
  EXPECT_THAT(in_order({"tensor", "axis"}, {"input", "axis"}).successor, ElementsAre(0, 1));
}

TEST(Align, ButNotWhereTheRequiredSlotsAroundItWereReworked) {
  EXPECT_THAT(in_order({"tensor"}, {"input", "name=None"}).successor, ElementsAre(0));
  EXPECT_THAT(in_order({"graph", "feeds", "fetches"}, {"func"}).successor, Each(kGone));
}

TEST(Align, ThePlaceAndAStockDefaultAreNoEvidence) {
  EXPECT_THAT(in_order({"x", "device=None"}, {"x", "seed=None"}).successor, ElementsAre(0, kGone));
  EXPECT_THAT(in_order({"x", "fused=False"}, {"x", "strict=False"}).successor, ElementsAre(0, kGone));
}

TEST(Align, ThePlaceAndARareDefaultOrAnAbbreviationAre) {
  EXPECT_THAT(in_order({"x", "decay=0.95"}, {"x", "rho=0.95"}).successor, ElementsAre(0, 1));
  EXPECT_THAT(in_order({"lr=None"}, {"learning_rate=None"}).successor, ElementsAre(0));
}

TEST(Align, OppositesNeverPair) {
  EXPECT_THAT(in_order({"min_size=8"}, {"max_size=8"}).successor, ElementsAre(kGone));
}

TEST(Align, AnUnorderedSlotMayHaveOneWordReplacedIfAllElseIsEqual) {
  EXPECT_THAT(align(slots({"T", "pad_mode=1"}), slots({"T", "pad_style=1"}), false).successor,
              ElementsAre(0, 1));
  EXPECT_THAT(align(slots({"T", "pad_mode=1"}), slots({"T", "pad_style=2"}), false).successor,
              ElementsAre(0, kGone));
}

TEST(Align, ANewSpellingThatTakesTheOldOnesPlaceHasNotMoved) {
  const Alignment alignment =
      in_order({"filter=None", "name=None", "filters=None"}, {"filters=None", "name=None"});
  EXPECT_THAT(alignment.successor, ElementsAre(kGone, 1, 0));
  EXPECT_THAT(alignment.moved, Each(false));
}

TEST(Align, TensorsOfTheSameTypesPairByPosition) {
  EXPECT_THAT(align_positional(slots({"x=T", "y=T"}), slots({"y=T", "dy=T"})).successor, ElementsAre(0, 1));
  EXPECT_THAT(align_positional(slots({"x=T", "y=T"}), slots({"y=T", "x=T"})).successor, ElementsAre(1, 0));
}

TEST(Align, AnyTwoListsPairOneToOneAndEqualNamesFindEachOther) {
  std::vector<Slot> pool = slots({"x", "axis=0", "axes=0", "dim=0", "name=None", "keep_dims=None", "keepdims",
                                  "pad_mode=1", "pad_style=1", "seed=None"});
  std::mt19937 random(12);
  const auto draw = [&] {
    std::ranges::shuffle(pool, random);
    return std::vector(pool.begin(), pool.begin() + static_cast<int>(random() % 7));
  };
  for (int round = 0; round < 300; ++round) {
    const std::vector<Slot> before = draw();
    const std::vector<Slot> after = draw();
    const Alignment alignment = align(before, after, round % 2 == 0);
    for (std::size_t from = 0; from < before.size(); ++from) {
      const int to = alignment.successor[from];
      if (to != kGone) {
        EXPECT_EQ(alignment.predecessor[static_cast<std::size_t>(to)], static_cast<int>(from));
      }
      if (const auto same = std::ranges::find(after, before[from].name, &Slot::name); same != after.end()) {
        EXPECT_EQ(to, same - after.begin());
      }
    }
  }
}

}  // namespace
}  // namespace gitapi::match
