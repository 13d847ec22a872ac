// Jobs whose checkout or event invites comparing a commit with itself.
#include <fmt/format.h>

#include "shop.h"

namespace gitapi::test {
namespace {

// `topic` removes refund and then does something else. Main is checked out.
class Jobs : public testing::Test {
 protected:
  Jobs() : base(shop.id("main")), broken(shop.remove_refund()), head(shop.commit("Unrelated work")) {
    shop.checkout("main");
  }

  Environment job(const std::string& name, const std::string& fields,
                  const std::string& ref = "refs/heads/main") const {
    Environment variables =
        actions_job(scratch, R"({"repository": {"default_branch": "main"}, )" + fields + "}");
    variables.insert({{"GITHUB_EVENT_NAME", name}, {"GITHUB_SHA", shop.id("main")}, {"GITHUB_REF", ref}});
    return variables;
  }
  Environment push(const std::string& before, const std::string& ref = "refs/heads/main") const {
    return job("push", R"("before": ")" + before + '"', ref);
  }
  Environment pull_request_target(const std::string& source = "acme/shop") const {
    Environment variables =
        actions_job(scratch, PullEvent{.base = base, .head = head, .source = source}.json());
    variables.insert({{"GITHUB_EVENT_NAME", "pull_request_target"}, {"GITHUB_SHA", shop.id("main")}});
    return variables;
  }

  static void expect_break(const RunResult& result) {
    EXPECT_THAT(exits(1, result), HasSubstr("shop.refund"));
  }
  static void expect_refusal(const RunResult& result, const std::string& remedy = "gitapi check A..B") {
    EXPECT_THAT(exits(2, result), HasSubstr(remedy));
  }

  const std::string zeros = std::string(40, '0');
  Shop shop;
  std::string base;
  std::string broken;
  std::string head;
  TempFolder scratch;
};

TEST_F(Jobs, EveryReportSaysWhichCommitsWereCompared) {
  const std::string sides = fmt::format("ompared {} with {}", base.substr(0, 11), head.substr(0, 11));
  for (const char* format : {"text", "json", "github", "junit"})
    EXPECT_THAT(exits(1, shop.gitapi({"check", "main..topic", "--format", format})), HasSubstr(sides))
        << format;
  EXPECT_THAT(exits(1, shop.gitapi({"review", "main..topic", "--dry-run"})), HasSubstr(sides));
  EXPECT_THAT(exits(0, shop.gitapi({"check", "--staged"})),
              HasSubstr(base.substr(0, 11) + " with the index"));
}

TEST_F(Jobs, APersonMayCompareACommitWithItselfButNoJobMay) {
  EXPECT_THAT(exits(0, shop.gitapi({"check", "main"})), HasSubstr("nothing to judge"));
  expect_refusal(shop.gitapi({"check", "main"}, {{"CI", "true"}}));
  expect_refusal(shop.gitapi({"check", "main"}, {{"TEAMCITY_VERSION", "2024.1"}}));
  const TestRepo clone(shop, {});
  for (const char* event : {"schedule", "workflow_dispatch", "issue_comment"})
    expect_refusal(clone.gitapi({"check"}, job(event, R"("issue": {"number": 3})")));
}

TEST_F(Jobs, PullRequestTargetFindsTheHeadWhateverBaseIsTyped) {
  shop.tag("start");
  shop.commit("Main moves on");
  const TestRepo clone(shop, {});
  clone.git({"update-ref", "-d", "refs/remotes/origin/main"});
  for (const char* typed : {"start", "main", "HEAD", "main..HEAD", "start...HEAD"})
    expect_break(clone.gitapi({"check", typed}, pull_request_target()));
  expect_refusal(TestRepo(shop, {"--single-branch"}).gitapi({"check", "start"}, pull_request_target()),
                 "git fetch origin " + head);
}

TEST_F(Jobs, AForksBranchIsNeverTheTarget) {
  const Environment github = pull_request_target("guest/shop");
  const Environment gitlab = {{"GITLAB_CI", "true"},
                              {"CI_PROJECT_ID", "2"},
                              {"CI_MERGE_REQUEST_PROJECT_ID", "1"},
                              {"CI_MERGE_REQUEST_IID", "7"},
                              {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "main"},
                              {"CI_MERGE_REQUEST_DIFF_BASE_SHA", base},
                              {"CI_COMMIT_SHA", head}};
  const TestRepo fork(shop, {"--branch", "topic"});
  for (const std::string& forks_main : {broken, head}) {
    fork.git({"update-ref", "refs/remotes/origin/main", forks_main});
    for (const Environment& variables : {github, gitlab}) {
      expect_break(fork.gitapi({"check"}, variables));
      expect_break(fork.gitapi({"check", "origin/main"}, variables));
    }
  }
  // The target's own branch is trusted, and here it has the break already.
  fork.git({"update-ref", "refs/remotes/origin/main", broken});
  fork.git({"remote", "set-url", "origin", "git@forge.example:Acme/shop.git"});
  exits(0, fork.gitapi({"check"}, github));
  fork.git({"update-ref", "refs/remotes/upstream/main", broken});
  exits(0, fork.gitapi({"check"}, gitlab));
}

TEST_F(Jobs, AWorkflowRunIsForTheCommitThatStartedIt) {
  for (const std::string& pulls :
       {std::string(), R"({"number": 7, "base": {"ref": "main", "sha": ")" + base + "\"}}"}) {
    const Environment run = job("workflow_run", R"("workflow_run": {"head_sha": ")" + head +
                                                    R"(", "pull_requests": [)" + pulls + "]}");
    const TestRepo clone(shop, {});
    expect_break(clone.gitapi({"check"}, run));
    expect_break(clone.gitapi({"check", "origin/main"}, run));
    expect_refusal(TestRepo(shop, {"--single-branch"}).gitapi({"check"}, run), "git fetch origin " + head);
  }
}

TEST_F(Jobs, ACommentNeedsItsPullRequestFetchedOrCheckedOut) {
  shop.commit("Main moves on");
  shop.git({"update-ref", "refs/pull/7/head", head});
  const Environment comment = job("issue_comment", R"("issue": {"number": 7, "pull_request": {}})");
  const TestRepo clone(shop, {});
  const std::string refspec = "refs/pull/7/head:refs/pull/7/head";
  expect_refusal(clone.gitapi({"check"}, comment), "git fetch origin " + refspec);
  expect_refusal(clone.gitapi({"check", "HEAD~1"}, comment), refspec);
  clone.git({"fetch", "--quiet", "origin", refspec});
  expect_break(clone.gitapi({"check"}, comment));
  expect_break(TestRepo(shop, {"--branch", "topic"}).gitapi({"check"}, comment));
}

TEST_F(Jobs, APushWithoutABeforeIsJudgedOnlyWhereItHasABase) {
  expect_break(TestRepo(shop, {"--branch", "topic"}).gitapi({"check"}, push(zeros, "refs/heads/topic")));
  shop.merge("topic");
  const TestRepo clone(shop, {});
  expect_refusal(clone.gitapi({"check"}, push(zeros)));
  expect_refusal(clone.gitapi({"check"}, push(zeros, "refs/tags/nightly")));
  expect_refusal(clone.gitapi({"check"}, {{"GITLAB_CI", "true"},
                                          {"CI_COMMIT_BEFORE_SHA", zeros},
                                          {"CI_COMMIT_BRANCH", "main"},
                                          {"CI_DEFAULT_BRANCH", "main"}}));
}

TEST_F(Jobs, APushThatTheTypedOrDefaultBranchHasAlreadyStartsAtThePreviousOne) {
  shop.merge("topic");
  const TestRepo clone(shop, {});
  expect_break(clone.gitapi({"check", "origin/main"}, push(base)));
  expect_break(clone.gitapi({"check"}, push(base, "refs/heads/stable")));
}

TEST_F(Jobs, AForcedPushAnswersForWhatItTakesAway) {
  const std::string before = shop.export_only({kPrice, kRefund, "ship(order)"});
  shop.git({"reset", "--hard", base});
  const TestRepo clone(shop, {});
  expect_refusal(clone.gitapi({"check"}, push(before)), "git fetch origin " + before);
  clone.git({"fetch", "--quiet", "origin", before});
  EXPECT_THAT(exits(1, clone.gitapi({"check"}, push(before))), HasSubstr("shop.ship"));
}

TEST_F(Jobs, APushNeedsNoHistoryButItsTwoEnds) {
  shop.remove_refund();
  const TestRepo clone(shop, {"--depth", "1"});
  clone.git({"fetch", "--quiet", "--depth", "1", "origin", base});
  expect_break(clone.gitapi({"check"}, push(base)));
}

TEST_F(Jobs, AMergeQueueIsJudgedFromItsBaseAndNotFromItsLastCommit) {
  const Environment queue =
      job("merge_group", fmt::format(R"("merge_group": {{"base_sha": "{}", "head_sha": "{}"}})", base, head));
  expect_break(TestRepo(shop, {"--branch", "topic", "--depth", "3"}).gitapi({"check"}, queue));
  expect_refusal(TestRepo(shop, {"--branch", "topic", "--depth", "2"}).gitapi({"check"}, queue),
                 "fetch-depth");
}

TEST_F(Jobs, PreCommitWithNothingStagedJudgesTheBranch) {
  const Environment all_files = {{"PRE_COMMIT", "1"}};
  const TestRepo clone(shop, {"--branch", "topic"});
  expect_break(clone.gitapi({"check", "--staged"}, all_files));
  // A commit answers for itself alone, even an empty one.
  exits(0, clone.gitapi({"check", "--staged"}, {{"PRE_COMMIT", "1"}, {"GIT_INDEX_FILE", ".git/index"}}));
  clone.write("README", "text");
  clone.git({"add", "."});
  exits(0, clone.gitapi({"check", "--staged"}, all_files));
}

TEST_F(Jobs, PreCommitPassesWhereNoChangeIsProposed) {
  const auto expect_idle = [](const RunResult& result) {
    EXPECT_THAT(exits(0, result), HasSubstr("no change is proposed"));
  };
  const TestRepo clone(shop, {});
  expect_idle(clone.gitapi({"check", "--staged"}, {{"PRE_COMMIT", "1"}}));
  expect_idle(clone.gitapi({"check", "--staged", "origin/main"}, {{"PRE_COMMIT", "1"}, {"CI", "true"}}));
  // Before the first push.
  expect_idle(shop.gitapi({"check", "--staged"}, {{"PRE_COMMIT", "1"}}));
  expect_idle(shop.gitapi({"check", "--staged", "origin/main"}, {{"PRE_COMMIT", "1"}}));
  shop.commit("More work");
  Environment pushed = push(base);
  pushed.emplace("PRE_COMMIT", "1");
  expect_idle(TestRepo(shop, {"--depth", "1"}).gitapi({"check", "--staged"}, pushed));
}

TEST_F(Jobs, PreCommitsRangeIsJudgedWhateverIsStaged) {
  shop.write("README", "text");
  shop.git({"add", "."});
  expect_break(
      shop.gitapi({"check", "--staged"},
                  {{"PRE_COMMIT", "1"}, {"PRE_COMMIT_FROM_REF", "main"}, {"PRE_COMMIT_TO_REF", "topic"}}));
}

}  // namespace
}  // namespace gitapi::test
