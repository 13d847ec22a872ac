#include "gitapi/releases/version.h"

#include <gtest/gtest.h>

#include "gitapi/releases/surface_releases.h"

namespace gitapi {
namespace {

Version version(const char* tag) {
  const std::optional<Version> parsed = parse_version(tag);
  EXPECT_TRUE(parsed) << tag;
  return parsed.value_or(Version{});
}

TEST(Versions, AreOrdered) {
  const std::vector<const char*> rising = {
      "0.9",          "v1.2.0.dev3",    "1.2.0-alpha09", "1.2.0-alpha10", "1.2.0b1", "1.2.0-M1",
      "v1.2.0-RC",    "1.2.0c1",        "v1.2.0-rc.9",   "1.2.0-rc10",    "v1.2.0",  "v1.2.0+build.5",
      "v1.2.0.post1", "1.2.0-hotfix.2", "v1.2.0.1",      "core-v1.10.0",  "v2"};
  for (std::size_t at = 1; at < rising.size(); ++at) {
    EXPECT_TRUE(version(rising[at - 1]) < version(rising[at])) << rising[at];
    EXPECT_FALSE(version(rising[at]) < version(rising[at - 1])) << rising[at];
  }
}

TEST(Versions, ADevelopmentSuffixComesBeforeWhatItIsAttachedToAndAnEpochAfterAll) {
  const std::vector<const char*> rising = {
      "1.0",         "1.0.post1.dev0", "1.0.post1", "2.0.dev9",
      "2.0rc1.dev3", "2.0-rc1-dev.10", "2.0rc1",    "2.0-release-candidate.2",
      "2.0-jre",     "rel_2_0_1",      "v.2.1",     "2023.1",
      "1!0.5b1",     "v1!0.5"};
  for (std::size_t at = 1; at < rising.size(); ++at) {
    EXPECT_TRUE(version(rising[at - 1]) < version(rising[at])) << rising[at];
    EXPECT_FALSE(version(rising[at]) < version(rising[at - 1])) << rising[at];
  }
}

TEST(Versions, AreFinalUnlessAnyWordSaysOtherwise) {
  for (const char* tag :
       {"v1.1.0-stable", "33.0-android", "5.3.RELEASE", "v1_1_0", "1.0-hotfix-login", "1.0+dev.1"})
    EXPECT_TRUE(version(tag).is_final()) << tag;
  for (const char* tag :
       {"1.0.post1.dev0", "v2.0.0-release-candidate.1", "1.0-jre-rc1", "rel_2_0_0b1", "1.0-final-SNAPSHOT"})
    EXPECT_FALSE(version(tag).is_final()) << tag;
}

TEST(Versions, ATagThatNamesNoneMayStillBeARelease) {
  for (const char* tag :
       {"1.3.8-native-mt", "v1.2.0-1", "2024-03-01", "release-june", "42", "R2024a", "core-1-2"})
    EXPECT_TRUE(releases::may_be_release(tag)) << tag;
  for (const char* tag : {"nightly", "nightly-2024-03-01", "build-7", "before-refactor", "v2.0-rc1", "1.0b2"})
    EXPECT_FALSE(releases::may_be_release(tag)) << tag;
}

TEST(Versions, OtherTagsNameNone) {
  for (const char* tag : {"nightly", "2019", "v1.2-docs", "v", "snapshot-2026", "build-7", "python3.8",
                          "v1.2.3.4.5", "v1.0-docs-2.0", "v99999999999999999999999.0"}) {
    EXPECT_FALSE(parse_version(tag)) << tag;
  }
}

TEST(Versions, BelongToTheFamilyOfTheirPrefix) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"v1.2.0", ""},         {"release/1.2", ""},    {"core-v1.2.0", "core"},    {"pkg/1.2.0", "pkg"},
      {"log4j-2.0", "log4j"}, {"@a/b@1.0.0", "@a/b"}, {"Http.V2-1.0", "Http.V2"}, {"dev-1.0", "dev"},
      {"py-3-1.0.0", "py-3"}, {"r4.2.1", ""},         {"go1.21.0", "go"},         {"s3fs-1.0", "s3fs"}};
  for (const auto& [tag, family] : cases) EXPECT_EQ(family_of(version(tag).prefix), family) << tag;
  EXPECT_EQ(family_of("opencv"), "opencv");
}

TEST(Versions, AreBumped) {
  const auto next = [](const char* tag, Bump bump) { return final_tag(next_version(version(tag), bump)); };
  EXPECT_EQ(next("v1.2.3", Bump::kMajor), "v2.0.0");
  EXPECT_EQ(next("1.2", Bump::kPatch), "1.2.1");
  EXPECT_EQ(next("v0.4.1", Bump::kMajor), "v0.5.0");
  EXPECT_EQ(next("v2.1.0-rc2", Bump::kMinor), "v2.1.0");
  EXPECT_EQ(next("v2.1.0-rc2", Bump::kMajor), "v3.0.0");
  EXPECT_EQ(next("core-v1.2.0.post1", Bump::kMinor), "core-v1.3.0");
  EXPECT_EQ(next("rel_2_0_30", Bump::kMinor), "rel_2_1_0");
  EXPECT_EQ(next("1!1.0", Bump::kMajor), "1!2.0.0");
}

}  // namespace
}  // namespace gitapi
