// The action's gate, the workflows, and the docs that show them.
#include "gate/shop.h"
#include "gitapi/model/text.h"
#include "integrations/release.h"

namespace gitapi::test {
namespace {

RunResult gate_step(const TestRepo& repo, Environment env) {
  env.insert({"INPUT_COMMENT", "false"});
  return run({GITAPI_SOURCE_DIR "/scripts/integrations/action.sh", "review", GITAPI_BINARY},
             {.cwd = repo.path(), .env = env});
}

// What actions/checkout leaves: the commit of one ref, and no branch or tag.
class Runner : public TestRepo {
 public:
  Runner(const TestRepo& server, const std::string& ref, int depth = 1) : ref_(ref) {
    server.git({"config", "uploadpack.allowFilter", "true"});
    git({"remote", "add", "origin", "file://" + server.path()});
    git({"fetch", "--no-tags", "--depth", std::to_string(depth), "origin", ref});
    checkout("FETCH_HEAD");
  }

  RunResult step(const std::string& name, const std::string& event, Environment env = {}) const {
    env.merge(actions_job(job_, event));
    env.insert(
        {{"GITHUB_EVENT_NAME", name}, {"GITHUB_REF", ref_}, {"GITHUB_SHA", id()}, {"FETCH_TOKEN", "s3cret"}});
    return gate_step(*this, env);
  }

  bool is_shallow() const { return git({"rev-parse", "--is-shallow-repository"}) == "true"; }

 private:
  std::string ref_;
  TempFolder job_;
};

// Makes the forge's trial merge of `topic`, and gives the event.
std::string open_pull_request(Shop& shop) {
  const PullEvent event{.base = shop.id("main"), .head = shop.id("topic")};
  shop.git({"checkout", "--detach", "main"});
  shop.git({"update-ref", "refs/pull/7/merge", shop.merge("topic")});
  return event.json();
}

TEST(Action, PassesActionlintInTheExampleWorkflow) {
  if (!has_program("actionlint")) GTEST_SKIP() << "actionlint is not on PATH";
  // Only a local action has its metadata and its inputs checked.
  const auto lint = [](const std::string& inputs) {
    const TestRepo repo;
    const auto local = [](const std::string& name, const std::string& with) {
      return replaced(source_file("scripts/integrations/" + name), "OWNER/gitapi@GITAPI_VERSION",
                      "./" + with);
    };
    repo.write("action.yml", source_file("action.yml"));
    repo.write(".github/workflows/api.yml",
               local("github-workflow.yml", inputs) + local("github-goldens-job.yml", ""));
    repo.write(".github/workflows/upgrade.yml", local("github-upgrade.yml", ""));
    repo.write(".github/workflows/release.yml", source_file(".github/workflows/release.yml"));
    return run({"actionlint"}, {.cwd = repo.path()});
  };
  EXPECT_EQ(exits(0, lint("")), "");
  exits(0, lint("\n        with: {comment: false, base: main, config: p.toml}"));
  EXPECT_THAT(exits(1, lint("\n        with: {coment: false}")), HasSubstr("\"coment\" is not defined"));
}

TEST(Action, PassesActionlintInTheWorkflowsThatInitWrites) {
  if (!has_program("actionlint")) GTEST_SKIP() << "actionlint is not on PATH";
  const TestRepo repo;
  repo.write("setup.py", "setup()");
  repo.write("shop/__init__.py", "");
  exits(0, repo.gitapi({"init", "--forge", "github"}));
  exits(0, repo.gitapi({"init", "--forge", "github", "--record"}));
  ASSERT_TRUE(repo.exists(".github/workflows/gitapi-goldens.yml"));
  EXPECT_EQ(exits(0, run({"actionlint"}, {.cwd = repo.path()})), "");
}

TEST(Action, HandsItsInputsToGitapi) {
  Shop shop;
  shop.remove_refund();
  shop.write("lax policy.toml", "gate.fail_on = 'never'");
  EXPECT_THAT(exits(1, gate_step(shop, {{"INPUT_BASE", "main"}})), HasSubstr("::error file="));
  exits(0, gate_step(shop, {{"INPUT_BASE", "main"}, {"INPUT_CONFIG", "lax policy.toml"}}));
  EXPECT_THAT(exits(2, gate_step(shop, {{"INPUT_BASE", "main"}, {"INPUT_COMMENT", "true"}})),
              HasSubstr("no pull request to comment on"));
}

TEST(Action, FetchesTheHistoryAndTagsOfATrialMerge) {
  Shop shop;
  shop.tag("v1.0.0");
  shop.commit("Prepare");
  shop.remove_refund();
  const std::string event = open_pull_request(shop);
  const Runner runner(shop, "refs/pull/7/merge");
  EXPECT_THAT(exits(1, runner.step("pull_request", event)), HasSubstr("shop.refund"));
  EXPECT_FALSE(runner.is_shallow());
  EXPECT_EQ(runner.git({"tag"}), "v1.0.0");
  EXPECT_THAT(runner.read(".git/config"), Not(HasSubstr("extraheader")));
}

TEST(Action, JudgesEveryCommitThatAMergeQueueRebased) {
  Shop shop;
  shop.remove_refund();
  shop.commit("Tidy up");
  const std::string head = shop.commit("Tidy up again");
  const std::string base = shop.id("main");
  const Runner runner(shop, "refs/heads/topic", 2);
  const std::string event =
      R"({"merge_group": {"base_sha": ")" + base + R"(", "head_sha": ")" + head + "\"}}";
  EXPECT_THAT(exits(1, runner.step("merge_group", event, {{"EVENT_BASE", base}, {"EVENT_HEAD", head}})),
              HasSubstr("shop.refund"));
}

TEST(Action, FetchesTheHeadOfAForkWhereTheBaseIsCheckedOut) {
  Shop shop;
  const PullEvent event{.base = shop.id("main"), .head = shop.remove_refund(), .source = "other/shop"};
  shop.checkout("main");
  shop.git({"update-ref", "refs/pull/7/head", event.head});
  shop.git({"branch", "-D", "topic"});
  const Runner runner(shop, "refs/heads/main");
  EXPECT_THAT(exits(1, runner.step("pull_request_target", event.json(), {{"EVENT_HEAD", event.head}})),
              HasSubstr("shop.refund"));
}

TEST(Action, FetchesThePullRequestOfAComment) {
  Shop shop;
  shop.git({"update-ref", "refs/pull/7/head", shop.remove_refund()});
  shop.checkout("main");
  shop.git({"branch", "-D", "topic"});
  const Runner runner(shop, "refs/heads/main");
  const std::string event =
      R"({"issue": {"number": 7, "pull_request": {}}, "repository": {"default_branch": "main"}})";
  EXPECT_THAT(exits(1, runner.step("issue_comment", event, {{"EVENT_PULL", "7"}})), HasSubstr("shop.refund"));
}

TEST(Action, FetchesTheReleaseThatTheBaselineNeeds) {
  Shop shop("[gate]\nbaseline = 'release'\n");
  shop.checkout("main");
  shop.tag("v1.0.0");
  shop.export_only({kPrice, kRefund, "ship(box)"});
  shop.commit("Go on");
  shop.git({"checkout", "-B", "topic"});
  shop.export_only({kPrice, kRefund});
  const std::string event = open_pull_request(shop);
  const Runner runner(shop, "refs/pull/7/merge");
  EXPECT_THAT(exits(0, runner.step("pull_request", event)), HasSubstr("shop.ship"));
}

TEST(Docs, ShowTheWorkflowsThatAreLinted) {
  for (const std::string name : {"github-workflow.yml", "github-upgrade.yml", "gitlab-ci.yml"}) {
    EXPECT_THAT(source_file("docs/ci.md"), HasSubstr(source_file("scripts/integrations/" + name)));
  }
}

TEST(Recipe, HasTheVersionOfTheProgram) {
  const std::string version = output_of({GITAPI_BINARY, "--version"});
  EXPECT_THAT(source_file("scripts/conda/recipe.yaml"),
              HasSubstr("  version: " + std::string(last_part(version, ' ')) + "\n"));
}

}  // namespace
}  // namespace gitapi::test
