#include "gitapi/git/commit_walk.h"

#include <fmt/format.h>

#include <random>

#include "helpers.h"

namespace gitapi::git {
namespace {

constexpr int kCommits = 60;
constexpr int kStart = 1500000000;

// Branches c0 to c59, with merges, octopuses, several roots, equal dates and wrong clocks.
void import_tangle(const TestRepo& repo, std::mt19937& random) {
  std::string stream;
  for (unsigned i = 0; i < kCommits; ++i) {
    const unsigned time = kStart + (random() % 8 == 0 ? random() % kCommits : i) / 2;
    stream += fmt::format("commit refs/heads/c{}\nmark :{}\ncommitter A <a@example.com> {} +0000\ndata 0\n",
                          i, i + 1, time);
    const unsigned parents = i == 0 || random() % 25 == 0 ? 0 : 1 + random() % 5 / 3 + random() % 8 / 7;
    for (unsigned n = 0; n < parents; ++n) {
      stream += fmt::format("{} :{}\n", n == 0 ? "from" : "merge", i - random() % std::min(i, 6U));
    }
    stream += fmt::format("M 100644 inline file\ndata <<END\n{}\nEND\n", i);
  }
  repo.git({"fast-import", "--quiet"}, stream);
}

Words walk(const Repository& repository, const WalkOptions& options) {
  Words ids;
  CommitWalk commits(repository, options);
  while (const auto step = commits.next()) {
    ids.push_back(step->commit.id.hex());
    std::vector<ObjectId> trees;
    for (const ObjectId& parent : step->commit.parents) {
      if (!step->commit.cut_off) trees.push_back(repository.commit(parent).tree);
    }
    EXPECT_EQ(step->parent_trees, trees);
  }
  return ids;
}

void expect_as_git(const TestRepo& repo, Words arguments, WalkOptions options = {}) {
  const Repository repository = Repository::open(repo.path());
  options.range = resolve_range(repository, arguments);
  if (options.first_parent) arguments.emplace_back("--first-parent");
  if (options.since) arguments.push_back(fmt::format("--max-age={}", *options.since));
  if (options.until) arguments.push_back(fmt::format("--min-age={}", *options.until));
  arguments.insert(arguments.begin(), "rev-list");
  EXPECT_EQ(walk(repository, options), test::lines_of(repo.git(arguments)))
      << testing::PrintToString(arguments);
}

class Tangle : public testing::TestWithParam<unsigned> {
 protected:
  Tangle() : random_(GetParam()) { import_tangle(repo_, random_); }
  std::string any_commit() { return fmt::format("c{}", random_() % kCommits); }

  std::mt19937 random_;
  TestRepo repo_;
};
INSTANTIATE_TEST_SUITE_P(Seeds, Tangle, testing::Range(1U, 7U));

TEST_P(Tangle, WalksInTheOrderOfRevList) {
  for (int round = 0; round < 60; ++round) {
    Words arguments;
    for (unsigned n = random_() % 3; n > 0; --n) arguments.push_back("^" + any_commit());
    for (unsigned n = 1 + random_() % 3; n > 0; --n) arguments.push_back(any_commit());
    WalkOptions options{.first_parent = random_() % 2 == 0};
    if (random_() % 4 == 0) options.since = kStart + random_() % 15;
    if (random_() % 4 == 0) options.until = kStart + 10 + random_() % 20;
    expect_as_git(repo_, arguments, options);
  }
}

TEST_P(Tangle, FindsAMergeBaseThatGitFinds) {
  const Repository repository = Repository::open(repo_.path());
  for (int round = 0; round < 40; ++round) {
    const std::string a = any_commit();
    const std::string b = any_commit();
    const Words bases = test::lines_of(repo_.try_git({"merge-base", "--all", a, b}).out);
    const auto found = [&] { return merge_base(repository, resolve(repository, a), resolve(repository, b)); };
    if (bases.empty()) {
      EXPECT_THAT(found, fails_with("unrelated"));
    } else {
      EXPECT_THAT(bases, testing::Contains(found().hex())) << a << " " << b;
    }
    expect_as_git(repo_, {fmt::format("{}...{}", a, b)}, {.first_parent = false});
  }
}

TEST(CommitWalk, TakesEveryFormOfRange) {
  TestRepo repo;
  repo.commit("root");
  repo.branch("side");
  repo.commit("side");
  repo.tag("v1");
  repo.checkout("main");
  repo.commit("main");
  repo.merge("side");
  repo.branch("late", "HEAD~1");
  repo.commit("late");
  const std::vector<Words> ranges = {{"main^!"},          {"main^@"}, {"main^-"},       {"main^-2"},
                                     {"main.."},          {"..main"}, {"...main"},      {"^main"},
                                     {"main", "^main^@"}, {"--all"},  {"--all", "^v1"}, {"v1^^!"}};
  for (const Words& range : ranges) expect_as_git(repo, range, {.first_parent = false});
}

TEST(CommitWalk, FollowsReplaceRefsAndGrafts) {
  TestRepo repo;
  const std::string root = repo.commit("root");
  for (int i = 0; i < 4; ++i) repo.commit("more");
  repo.git({"replace", "--graft", "HEAD~1", root});
  expect_as_git(repo, {"HEAD"});
  EXPECT_EQ(resolve(Repository::open(repo.path()), "@~2").hex(), root);

  repo.git({"config", "core.useReplaceRefs", "false"});
  expect_as_git(repo, {"HEAD"});

  repo.write(".git/info/grafts", repo.id() + " " + root + "\n");
  expect_as_git(repo, {"HEAD"});
}

TEST(CommitWalk, EndsWhereAReplaceRefMakesALoop) {
  TestRepo repo;
  const std::string root = repo.commit("root");
  repo.commit("second");
  repo.git({"replace", "--graft", root, "HEAD"});
  expect_as_git(repo, {"HEAD"});
  EXPECT_THAT([&] { resolve(Repository::open(repo.path()), "HEAD~99999999999"); },
              fails_with("own ancestor"));
}

TEST(CommitWalk, MarksTheEndOfAShallowClone) {
  TestRepo source;
  for (int i = 0; i < 4; ++i) source.commit("more");
  const TestRepo clone(source, {"--depth=2"});
  expect_as_git(clone, {"HEAD"});
  expect_as_git(clone, {"HEAD~1..HEAD"});
  const Repository repository = Repository::open(clone.path());
  EXPECT_FALSE(repository.commit(id_from(source.id())).cut_off);
  EXPECT_TRUE(repository.commit(id_from(source.id("HEAD~1"))).cut_off);
}

TEST(CommitWalk, ARootIsNotCutOffThoughGitListsItAsShallow) {
  TestRepo source;
  const std::string root = source.commit("root");
  const TestRepo clone(source, {"--depth=1"});
  EXPECT_FALSE(Repository::open(clone.path()).commit(id_from(root)).cut_off);
}

}  // namespace
}  // namespace gitapi::git
