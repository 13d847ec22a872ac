// Which surface is compared with which. cases/ shows the findings that follow from it.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "gitapi/formats/table.h"
#include "gitapi/git/snapshot.h"
#include "gitapi/tree/pairs.h"
#include "support/api_text.h"
#include "tree/path_index.h"

namespace gitapi::tree {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;
using Modules = std::map<std::string, std::vector<std::string>>;  // by folder

class Pairs : public testing::Test {
 protected:
  ApiTree& side(const Modules& modules) {
    std::map<std::string, std::string> texts;
    for (const auto& [folder, names] : modules) {
      for (const std::string& name : names)
        texts[fmt::format("{}/{}.pbtxt", folder, name)] = test::module_golden(name, {});
    }
    const Layout layout =
        LayoutScanner(repository_, store_.filings()).scan(git::snapshot_texts(repository_, texts));
    return sides_.emplace_back(store_, *store_.filings().front(), Scanned{.layout = layout});
  }

  // Each as "before > after", with a plus for several folders and its standing where that is not kLasting.
  std::vector<std::string> pairs(const Modules& before, const Modules& after) {
    std::vector<std::string> lines;
    ApiTree& old_side = side(before);
    ApiTree& new_side = side(after);
    for (const SurfacePair& pair : pair_surfaces(old_side, new_side, pair_in_place(old_side, new_side))) {
      const auto name = [](const SurfaceFiles* set) { return set->path() + (set->is_joined() ? "+" : ""); };
      const char* standing = pair.standing == Standing::kNew     ? " new"
                             : pair.standing == Standing::kStale ? " stale"
                                                                 : "";
      lines.push_back(fmt::format("{} > {}{}", name(pair.before), name(pair.after), standing));
    }
    return lines;
  }

  git::Repository repository_ = git::Repository::in_memory();
  FileStore store_{repository_, formats::make_formats(false), {}};
  std::deque<ApiTree> sides_;
};

TEST_F(Pairs, FollowAMoveASplitAndAJoin) {
  EXPECT_THAT(pairs({{"a", {"x", "y"}}}, {{"b", {"x", "y"}}}), ElementsAre("a > b"));
  EXPECT_THAT(pairs({{"a", {"x", "y"}}}, {{"a", {"x"}}, {"b", {"y"}}}), ElementsAre("a > a+"));
  EXPECT_THAT(pairs({{"a", {"x"}}, {"b", {"y"}}}, {{"c", {"x", "y"}}}), ElementsAre("b+ > c"));
}

TEST_F(Pairs, StayInPlaceWhereOneLosesAFileAndAnotherGainsADifferentOne) {
  EXPECT_THAT(pairs({{"a", {"x", "y"}}, {"b", {"z"}}}, {{"a", {"x"}}, {"b", {"w", "z"}}}),
              ElementsAre("a > a", "b > b"));
}

TEST_F(Pairs, KeepACopyApartFromItsOriginal) {
  EXPECT_THAT(pairs({{"a", {"x", "y"}}}, {{"a", {"x"}}, {"b", {"x", "y"}}}),
              UnorderedElementsAre("a > a", "a > b new"));
}

TEST_F(Pairs, GiveAMoveToTheFolderThatKeepsItsName) {
  EXPECT_THAT(pairs({{"old/api", {"x"}}}, {{"archive", {"x"}}, {"new/api", {"x"}}}),
              UnorderedElementsAre("old/api > new/api", "old/api > archive new"));
}

TEST_F(Pairs, CallOnlyTheFewRemainsOfASplitStaleWithoutComparing) {
  const std::vector<std::string> all = {"a", "b", "c", "d", "e"};
  EXPECT_THAT(pairs({{"g", {"a"}}, {"g/v1", all}}, {{"g/v1", all}}), ElementsAre("g > g stale"));
  EXPECT_THAT(pairs({{"g", {"a", "z"}}, {"g/v1", all}}, {{"g/v1", all}}), ElementsAre("g > g"));
}

TEST_F(Pairs, FollowManyAlikeFoldersByTheirPaths) {
  Modules before;
  Modules after;
  std::vector<std::string> expected;
  for (int i = 0; i < 100; ++i) {
    before[fmt::format("p{}/api", i)] = after[fmt::format("libs/p{}/api", i)] = {"lib"};
    expected.push_back(fmt::format("p{0}/api > libs/p{0}/api", i));
  }
  EXPECT_THAT(pairs(before, after), testing::UnorderedElementsAreArray(expected));
}

TEST_F(Pairs, NameASurfaceByAsMuchOfItsPathAsItNeeds) {
  ApiTree& tree =
      side({{"a/x/v1", {"m"}}, {"b/x/v1", {"m"}}, {"y/v1", {"m"}}, {"v1", {"m"}}, {"z/v1-old", {"m"}}});
  EXPECT_EQ(tree.surface_name("a/x/v1"), "a/x/v1");
  EXPECT_EQ(tree.surface_name("y/v1"), "y/v1");
  EXPECT_EQ(tree.surface_name("v1"), "v1");
  EXPECT_EQ(tree.surface_name("z/v1-old"), "v1-old");
}

TEST(Paths, ShareWholeNamesAtEitherEnd) {
  EXPECT_EQ(shared_start("a/b/c", "a/bc/c"), 1);
  EXPECT_EQ(shared_end("x/a/b", "y/a/b"), 2);
  EXPECT_EQ(backwards("a/b/c"), "c/b/a");
}

}  // namespace
}  // namespace gitapi::tree
