// How `check` finds base and head with no argument.
#include "shop.h"

namespace gitapi::test {
namespace {

// `topic` removes refund; since it left, main has added ship in a file of its own.
class Base : public testing::Test {
 protected:
  Base() : event{.base = shop.id("main"), .head = shop.remove_refund()} {
    shop.checkout("main");
    shop.write("api/v1/shop.post.pbtxt", module_golden("shop.post", {"ship(order)"}));
    shop.commit("Add ship");
    shop.branch("trial");
    trial = shop.merge("topic");
    shop.checkout("main");
  }

  static void expect_only_the_removal(const RunResult& result) {
    EXPECT_THAT(exits(1, result), AllOf(HasSubstr("shop.refund"), Not(HasSubstr("shop.post"))));
  }

  Environment github() const { return actions_job(scratch, event.json()); }

  Shop shop;
  PullEvent event;
  std::string trial;
  TempFolder scratch;
};

TEST_F(Base, IsTheRemotesDefaultBranch) {
  expect_only_the_removal(TestRepo(shop, {"--branch", "topic"}).gitapi({"check"}));
}

TEST_F(Base, IsAskedForWhereThereIsNone) {
  EXPECT_THAT(exits(2, shop.gitapi({"check"})), HasSubstr("name the base"));
}

TEST_F(Base, IsTheTrialMergesFirstParentAtDepthTwo) {
  expect_only_the_removal(TestRepo(shop, {"--branch", "trial", "--depth", "2"}).gitapi({"check"}, github()));
}

TEST_F(Base, IsMissingAtDepthOne) {
  for (const char* branch : {"trial", "topic"}) {
    const TestRepo clone(shop, {"--branch", branch, "--depth", "1"});
    for (const Environment& job : {github(), Environment()}) {
      EXPECT_THAT(exits(2, clone.gitapi({"check"}, job)),
                  AllOf(HasSubstr("shallow"), HasSubstr("fetch-depth")));
    }
  }
}

TEST_F(Base, ComesWithTheCommandThatAShallowCloneIsToldToRun) {
  const TestRepo clone(shop, {"--branch", "topic", "--depth", "1"});
  EXPECT_THAT(exits(2, clone.gitapi({"check"})),
              HasSubstr(R"(git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*")"));
  clone.git({"fetch", "--quiet", "--unshallow", "origin", "+refs/heads/*:refs/remotes/origin/*"});
  expect_only_the_removal(clone.gitapi({"check"}));
}

TEST_F(Base, IsNotTheFirstParentOfTheAuthorsOwnMerge) {
  shop.checkout("topic");
  event.head = shop.merge("main");
  Environment gitea = github();
  gitea["GITEA_ACTIONS"] = "true";
  expect_only_the_removal(TestRepo(shop, {}).gitapi({"check"}, gitea));
}

TEST_F(Base, IsNeverComparedWithItself) {
  expect_only_the_removal(TestRepo(shop, {}).gitapi({"check"}, github()));
  for (const char* base : {"main", "main~1"})
    expect_only_the_removal(TestRepo(shop, {}).gitapi({"check", base}, github()));
  EXPECT_THAT(exits(2, TestRepo(shop, {"--single-branch"}).gitapi({"check"}, github())),
              HasSubstr("lacks the pull request's head"));
}

TEST_F(Base, IsThePreviousPushOnTheDefaultBranch) {
  Environment job = actions_job(scratch, R"({"before": ")" + shop.id("main") + R"("})");
  job["GITHUB_REF"] = "refs/heads/main";
  shop.merge("topic");
  expect_only_the_removal(TestRepo(shop, {}).gitapi({"check"}, job));
}

TEST_F(Base, ComesFromGitLab) {
  Environment job = {{"GITLAB_CI", "true"},
                     {"CI_MERGE_REQUEST_IID", "7"},
                     {"CI_MERGE_REQUEST_DIFF_BASE_SHA", event.base},
                     {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "main"},
                     {"CI_COMMIT_SHA", event.head}};
  expect_only_the_removal(TestRepo(shop, {"--branch", "topic", "--depth", "20"}).gitapi({"check"}, job));
  job["CI_MERGE_REQUEST_EVENT_TYPE"] = "merged_result";
  job["CI_COMMIT_SHA"] = trial;
  const TestRepo merged(shop, {"--branch", "trial", "--depth", "2"});
  expect_only_the_removal(merged.gitapi({"check"}, job));
  job["CI_MERGE_REQUEST_LABELS"] = "bug,api-break-approved";
  exits(0, merged.gitapi({"check"}, job));
}

TEST_F(Base, AndTheLabelComeFromTheEvent) {
  event.label = "API-break-approved";
  shop.checkout("trial");
  EXPECT_THAT(exits(0, shop.gitapi({"check"}, github())),
              HasSubstr("accepted: by the label api-break-approved"));
  scratch.write("policy.toml", "gate.label = ''");
  exits(1, shop.gitapi({"check", "--config", scratch.path("policy.toml")}, github()));
}

}  // namespace
}  // namespace gitapi::test
