// Folding on random goldens: two versions of a module, and a class with a subclass and an alias.
// tests/formats has the properties that hold for every format.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

#include "gitapi/model/text.h"
#include "support/api_text.h"
#include "support/compare.h"

namespace gitapi::test {
namespace {

using Members = std::map<std::string, std::string>;  // name to "(x, y)" or ": int"

struct Api {
  Members module;
  Members base;
};

class Properties : public testing::TestWithParam<int> {
 protected:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  std::string random_name() {
    const std::vector<std::string> words = {"read",  "batch", "scale", "merge",
                                            "graph", "shape", "value", "index"};
    return words[below(words.size())] + "_" + words[below(words.size())];
  }

  std::string random_shape() {
    if (below(5) == 0) return below(2) == 0 ? ": int" : ": str";
    std::vector<std::string> names = {"x", "axis", "dtype", "seed", "rate"};
    std::ranges::shuffle(names, random_);
    names.resize(1 + below(4));
    for (std::size_t i = below(names.size() + 1); i < names.size(); ++i)
      names[i] += "=" + std::to_string(below(2));
    if (below(5) == 0) names.emplace_back("**kwargs");
    return "(" + join(names, ", ") + ")";
  }

  Api random_api() {
    Api api;
    for (int i = 0; i < 12; ++i) (i % 2 == 0 ? api.module : api.base)[random_name()] = random_shape();
    return api;
  }

  Api edited(Api api, int edits) {
    for (; edits > 0; --edits) {
      Members& members = below(2) == 0 ? api.module : api.base;
      const auto chosen = std::next(members.begin(), static_cast<std::ptrdiff_t>(below(members.size())));
      const std::size_t how = below(3);
      if (how == 0) members[random_name()] = random_shape();
      if (how == 1) chosen->second = random_shape();
      if (how == 2 && members.size() > 1) members.erase(chosen);
    }
    return api;
  }

  Files files_of(const Api& api, bool shuffled = false) {
    const auto listed = [&](const Members& members) {
      std::vector<std::string> list;
      for (const auto& [name, shape] : members) list.push_back(name + shape);
      if (shuffled) std::ranges::shuffle(list, random_);
      return list;
    };
    Files files;
    for (const std::string surface : {"v1/", "v2/"}) {
      files[surface + "lib.pbtxt"] = module_golden("lib", listed(api.module));
      files[surface + "lib.-base.pbtxt"] = class_golden("lib.Base", {"lib.impl.Base"}, listed(api.base));
      files[surface + "lib.-alias.pbtxt"] = class_golden("lib.Alias", {"lib.impl.Base"}, listed(api.base));
      files[surface + "lib.-child.pbtxt"] =
          class_golden("lib.Child", {"lib.impl.Child", "lib.impl.Base"}, listed(api.base));
    }
    return files;
  }

  // Every place where the two differ, worked out without gitapi.
  static std::set<std::string> differing_places(const Api& before, const Api& after) {
    std::set<std::string> places;
    const auto add = [&](const Members& a, const Members& b, const std::string& owner) {
      Members differing;
      std::ranges::set_symmetric_difference(a, b, std::inserter(differing, differing.end()));
      for (const auto& [name, shape] : differing) {
        for (const char* surface : {"v1", "v2"}) places.insert(fmt::format("{} {}.{}", surface, owner, name));
      }
    };
    add(before.module, after.module, "lib");
    for (const char* owner : {"lib.Base", "lib.Alias", "lib.Child"}) add(before.base, after.base, owner);
    return places;
  }

  static std::set<std::string> reported_places(const Review& review) {
    std::set<std::string> places;
    for (const Finding& finding : review.findings) {
      for (const Occurrence& place : finding.occurrences) {
        places.insert(place.surface + " " + place.symbol);
        if (!place.from.empty()) places.insert(place.surface + " " + place.from);
      }
    }
    return places;
  }

 private:
  std::mt19937 random_{static_cast<unsigned>(GetParam())};
};

constexpr int kRounds = 15;

TEST_P(Properties, MemberOrderChangesNoFinding) {
  for (int round = 0; round < kRounds; ++round) {
    const Api before = random_api();
    const Api after = edited(before, 6);
    EXPECT_EQ(lines_of(compare(files_of(before), files_of(after))),
              lines_of(compare(files_of(before, true), files_of(after, true))));
  }
}

TEST_P(Properties, AnyOneEditIsReportedAndNothingElse) {
  for (int round = 0; round < 2 * kRounds; ++round) {
    const Api before = random_api();
    const Api after = edited(before, 1);
    EXPECT_EQ(reported_places(compare(files_of(before), files_of(after))), differing_places(before, after));
  }
}

TEST_P(Properties, FoldingLosesNoChangeAndNamesTheBase) {
  for (int round = 0; round < kRounds; ++round) {
    const Api before = random_api();
    const Api after = edited(before, 8);
    const Review review = compare(files_of(before), files_of(after));
    EXPECT_EQ(reported_places(review), differing_places(before, after));
    for (const Finding& finding : review.findings) {
      EXPECT_EQ(finding.occurrences.size(), parent_of(finding.symbol) == "lib.Base" ? 6 : 2)
          << line_of(finding);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Properties, testing::Values(1, 2, 3));

// Large pools are matched by shared keys, not pair by pair.
TEST(ManyRenames, AreFoundOneToOne) {
  constexpr int kCount = 1500;
  std::vector<std::string> before;
  std::vector<std::string> after;
  for (int i = 0; i < kCount; ++i) {
    before.push_back(fmt::format("old_task_{}(x)", i));
    after.push_back(fmt::format("new_task_{}(x)", i));
  }
  const Review review = compare({{"v1/lib.pbtxt", module_golden("lib", before)}},
                                {{"v1/lib.pbtxt", module_golden("lib", after)}});
  ASSERT_EQ(review.findings.size(), kCount);
  for (const Finding& finding : review.findings)
    EXPECT_EQ(last_part(finding.from, '_'), last_part(finding.symbol, '_'));
}

}  // namespace
}  // namespace gitapi::test
