#include <ctime>

#include "helpers.h"

namespace gitapi::git {
namespace {

class Revisions : public testing::Test {
 protected:
  Revisions() {
    source_.write("file", "text");
    source_.commit("first words");
    source_.branch("side");
    source_.commit("on the side");
    source_.checkout("main");
    source_.commit("second");
    source_.tag("v1");
    source_.git({"tag", "-m", "again", "v1-again", "v1"});
    source_.git({"tag", "of-a-file", "HEAD:file"});
    source_.merge("side");
    source_.commit("last");
  }

  TestRepo source_;
};

TEST_F(Revisions, MeanWhatTheyMeanToGit) {
  TestRepo repo(source_, {});
  repo.checkout("side");
  repo.checkout("main");
  repo.commit("local");
  repo.git({"fetch", "--quiet", "origin", "side"});
  repo.git({"branch", "grün"});
  const Repository repository = Repository::open(repo.path());
  const Words revisions = {"@",
                           "@~2",
                           "@^",
                           "HEAD~2^2",
                           "HEAD~~^1",
                           "main^0",
                           "@{u}",
                           "@{upstream}~1",
                           "@{push}",
                           "main@{u}",
                           "@@{u}",
                           "@{-1}",
                           "@{1}",
                           "origin",
                           "origin/side",
                           "v1",
                           "v1-again",
                           "v1-again^{}",
                           "v1^{commit}~",
                           "tags/v1",
                           "FETCH_HEAD",
                           "grün",
                           ":/first",
                           "HEAD^{/on the..ide}",
                           "HEAD^{/second}~1",
                           repo.id(),
                           repo.id().substr(0, 7),
                           repo.git({"describe"})};
  for (const std::string& revision : revisions) {
    EXPECT_EQ(resolve(repository, revision).hex(), repo.id(repo.git({"rev-parse", revision}))) << revision;
    EXPECT_FALSE(resolve_ends(repository, revision)) << revision;
  }
}

TEST_F(Revisions, SayWhyTheyAreUnknown) {
  const Repository repository = Repository::open(source_.path());
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"mian", "did you mean 'main'?"},  {"nothing-like-it", "git fetch"},
      {"HEAD~9", "has no parent"},       {"HEAD^2", "has no parent 2"},
      {"@{u}", "no upstream"},           {"of-a-file", "not a commit"},
      {"HEAD:file", "cannot name"},      {"config", "unknown revision"},
      {"no-good", "unknown revision"},   {"HEAD^{tree}", "cannot name"},
      {"HEAD~x", "cannot name"},         {"", "cannot name"},
      {"a b", "unknown revision"},       {":/(", "unknown revision"},
      {"HEAD@{99}", "unknown revision"}, {"@{-9}", "unknown revision"},
      {":file", "unknown revision"},     {std::string(40, '1'), "unknown revision"}};
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { resolve(repository, bad.first); }, fails_with(bad.second)) << bad.first;
    EXPECT_FALSE(try_resolve(repository, bad.first)) << bad.first;
  }
}

TEST_F(Revisions, AShortIdThatAFileSharesStillNamesTheCommit) {
  const std::string head = source_.id();
  source_.write(".git/objects/" + head.substr(0, 2) + "/" + head.substr(2, 4) + std::string(34, '0'),
                source_.read(".git/objects/" + source_.git({"rev-parse", "HEAD:file"}).insert(2, "/")));
  EXPECT_EQ(resolve(Repository::open(source_.path()), head.substr(0, 5)).hex(), head);
}

TEST_F(Revisions, ABrokenRefIsNotAnAbsentOne) {
  source_.write(".git/refs/heads/side", "nonsense");
  EXPECT_THAT([&] { try_resolve(Repository::open(source_.path()), "side"); }, fails_with("git fsck"));
}

TEST_F(Revisions, GiveTheEndsOfARange) {
  const Repository repository = Repository::open(source_.path());
  const auto ends = [&](const std::string& text) {
    const Ends found = resolve_ends(repository, text).value();
    return Words{found.base.hex(), found.head.hex()};
  };
  const auto ids = [&](const std::string& a, const std::string& b) {
    return Words{source_.id(a), source_.id(b)};
  };
  EXPECT_EQ(ends("v1..side"), ids("v1", "side"));
  EXPECT_EQ(ends("v1...side"), ids("v1~", "side"));
  EXPECT_EQ(ends("v1.."), ids("v1", "HEAD"));
  EXPECT_EQ(ends("HEAD~^!"), ids("v1", "HEAD~"));
  EXPECT_EQ(ends("HEAD~^-2"), ids("side", "HEAD~"));
  EXPECT_THAT([&] { ends("HEAD^@"); }, fails_with("two sides"));
}

TEST_F(Revisions, NameTheShallowCloneThatHidesThem) {
  const TestRepo repo(source_, {"--depth=1", "--no-single-branch"});
  const Repository repository = Repository::open(repo.path());
  EXPECT_THAT([&] { resolve(repository, "HEAD~1"); }, fails_with("git fetch --unshallow"));
  EXPECT_THAT([&] { resolve(repository, "v0"); }, fails_with("shallow"));
  EXPECT_THAT([&] { resolve_ends(repository, "origin/side...HEAD"); }, fails_with("shallow"));
  EXPECT_THAT([&] { resolve_range(repository, {"HEAD^@"}); }, fails_with("shallow"));
  EXPECT_FALSE(try_resolve(repository, "HEAD~1"));
  EXPECT_EQ(resolve(repository, ":/last").hex(), source_.id());
}

TEST_F(Revisions, TagsArePeeledAndThoseOfFilesLeftOut) {
  Words found;
  for (const Tag& tag : tags(Repository::open(source_.path()))) found.push_back(tag.name + tag.commit.hex());
  EXPECT_EQ(found, (Words{"v1" + source_.id("v1"), "v1-again" + source_.id("v1")}));
}

TEST_F(Revisions, TheDefaultRemoteIsTrackedOrOriginOrAlone) {
  const auto remote = [&] { return default_remote(Repository::open(source_.path())).value_or("none"); };
  EXPECT_EQ(remote(), "none");
  source_.git({"remote", "add", "fork", "../fork"});
  EXPECT_EQ(remote(), "fork");
  source_.git({"remote", "add", "origin", "../origin"});
  EXPECT_EQ(remote(), "origin");
  source_.git({"config", "branch.main.remote", "fork"});
  EXPECT_EQ(remote(), "fork");
}

// The clone reaches an old common commit by a short cut, and lacks the way to the newer one.
TEST(MergeBase, IsRefusedWhereAShallowCloneMayHideABetterOne) {
  TestRepo source;
  const std::string old = source.commit("old");
  source.commit("the true base");
  source.branch("feature");
  source.commit("feature");
  source.branch("short-cut", old);
  source.commit("short cut");
  source.checkout("main");
  for (int i = 0; i < 4; ++i) source.commit("more");
  source.merge("short-cut");
  const TestRepo clone(source, {"--depth=3", "--no-single-branch"});
  ASSERT_EQ(clone.git({"merge-base", "main", "origin/feature"}), old);
  const Repository repository = Repository::open(clone.path());
  EXPECT_THAT([&] { resolve_ends(repository, "main...origin/feature"); }, fails_with("shallow"));
  EXPECT_EQ(resolve_ends(repository, "main^...main").value().base.hex(), source.id("main^"));
}

TEST(Dates, AreReadAsGitReadsThem) {
  EXPECT_EQ(parse_date("2020-01-02T03:04:05+01:00"), 1577930645);
  EXPECT_EQ(parse_date("@1577930645"), 1577930645);
  EXPECT_NEAR(parse_date("2 hours ago"), std::time(nullptr) - 7200, 600);
  EXPECT_NEAR(parse_date("now"), std::time(nullptr), 600);
  EXPECT_THAT([] { parse_date("whenever"); }, fails_with("2 weeks ago"));
}

}  // namespace
}  // namespace gitapi::git
