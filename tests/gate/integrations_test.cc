// The action, the hook and the docs that show them.
#include <filesystem>

#include "gitapi/model/text.h"
#include "shop.h"

namespace gitapi::test {
namespace {

std::string source_file(const std::string& name) { return read_file(GITAPI_SOURCE_DIR "/" + name); }

TEST(Action, PassesActionlintInTheExampleWorkflow) {
  if (!has_program("actionlint")) GTEST_SKIP() << "actionlint is not on PATH";
  // Only a local action has its metadata and its inputs checked.
  const auto lint = [](const std::string& inputs) {
    const TestRepo repo;
    repo.write("action.yml", source_file("action.yml"));
    repo.write(".github/workflows/api.yml", replaced(source_file("scripts/integrations/github-workflow.yml"),
                                                     "OWNER/gitapi@main", "./" + inputs));
    return run({"actionlint"}, {.cwd = repo.path()});
  };
  EXPECT_EQ(exits(0, lint("")), "");
  exits(0, lint("\n        with: {comment: false, base: main, config: p.toml}"));
  EXPECT_THAT(exits(1, lint("\n        with: {coment: false}")), HasSubstr("\"coment\" is not defined"));
}

TEST(Action, HandsItsInputsToGitapi) {
  Shop shop;
  shop.remove_refund();
  shop.write("lax policy.toml", "gate.fail_on = 'never'");
  const auto step = [&](const Environment& inputs) {
    return run({GITAPI_SOURCE_DIR "/scripts/integrations/action.sh", GITAPI_BINARY},
               {.cwd = shop.path(), .env = inputs});
  };
  EXPECT_THAT(exits(1, step({{"INPUT_COMMENT", "false"}, {"INPUT_BASE", "main"}})),
              HasSubstr("::error file="));
  exits(0, step({{"INPUT_COMMENT", "false"}, {"INPUT_BASE", "main"}, {"INPUT_CONFIG", "lax policy.toml"}}));
  EXPECT_THAT(exits(2, step({{"INPUT_BASE", "main"}})), HasSubstr("no pull request to comment on"));
}

TEST(Hook, StopsACommitThatBreaksTheApi) {
  std::string entry;
  for (const std::string& line : lines_of(source_file(".pre-commit-hooks.yaml"))) {
    if (line.starts_with("  entry: gitapi ")) entry = replaced(line, "entry: gitapi", "'" GITAPI_BINARY "'");
  }
  Shop shop;
  shop.write(".git/hooks/pre-commit", "#!/bin/sh\n" + entry + "\n");
  std::filesystem::permissions(shop.path(".git/hooks/pre-commit"), std::filesystem::perms::owner_all);
  // With --all, git hands the hook an index of its own.
  shop.write_exports({kPrice});
  EXPECT_THAT(exits(1, shop.try_git({"commit", "--all", "-m", "Break"})), HasSubstr("shop.refund"));
  shop.write_exports({kPrice, kRefund, "ship(box)"});
  exits(0, shop.try_git({"commit", "--all", "-m", "Add"}));
}

TEST(Docs, ShowTheWorkflowThatIsLintedAndAPolicyThatOpens) {
  EXPECT_THAT(source_file("docs/ci.md"), HasSubstr(source_file("scripts/integrations/github-workflow.yml")));
  const std::string page = source_file("docs/policy.md");
  const auto start = page.find('\n', page.find("```toml"));
  Shop shop;
  shop.write("example.toml", page.substr(start, page.find("```", start) - start));
  shop.remove_refund();
  exits(1, shop.gitapi({"check", "main", "--config", "example.toml"}));
}

}  // namespace
}  // namespace gitapi::test
