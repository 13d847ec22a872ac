// The action's first step, against a server on loopback.
#include "gate/shop.h"
#include "integrations/release.h"

namespace gitapi::test {
namespace {

class Download : public testing::Test {
 protected:
  RunResult step(const std::string& sha256 = "", const std::string& command = "review") const {
    runner.write("outputs", "");
    return release.serve(shell_in("action.yml", "run: |"),
                         {.env = {{"COMMAND", command},
                                  {"SHA256", sha256},
                                  {"GITHUB_ACTION_PATH", release.source.path()},
                                  {"GITHUB_OUTPUT", runner.path("outputs")},
                                  {"RUNNER_TEMP", runner.path()}}});
  }

  void expect_a_build(const std::string& reason) const {
    EXPECT_THAT(exits(0, step()), HasSubstr(reason));
    EXPECT_THAT(runner.read("outputs"), testing::StartsWith("build=gitapi-"));
    EXPECT_FALSE(runner.exists("gitapi/gitapi"));
  }

  Release release;
  TempFolder runner;
};

TEST_F(Download, InstallsTheReleaseAndAsksForNoBuild) {
  exits(0, step());
  EXPECT_EQ(runner.read("outputs"), "");
  EXPECT_EQ(run({runner.path("gitapi/gitapi"), "--version"}).out, run_gitapi({"--version"}).out);
}

TEST_F(Download, NeverRunsABinaryThatFailsItsChecksum) {
  release.site.write(release.asset, "#!/bin/sh\ntouch '" + runner.path("ran") + "'\n");
  EXPECT_THAT(exits(2, step()), HasSubstr("not the expected one"));
  EXPECT_FALSE(runner.exists("ran"));
  EXPECT_FALSE(runner.exists("gitapi/gitapi"));
}

TEST_F(Download, HoldsTheBinaryToAPinnedChecksum) {
  const std::string pinned = release.site.read(release.asset + ".sha256").substr(0, 64);
  exits(0, step(pinned));
  release.publish("echo another");
  EXPECT_THAT(exits(2, step(pinned)), HasSubstr("not the expected one"));
  release.site.remove("download");
  EXPECT_THAT(exits(2, step(pinned)), HasSubstr("cannot download"));
}

TEST_F(Download, BuildsWhereThereIsNoRelease) {
  release.site.remove("download");
  expect_a_build("cannot download");
}

TEST_F(Download, BuildsWhereTheSourcesHaveMovedOn) {
  release.source.write("src/a.cc", "// A later fix.\n");
  expect_a_build("other sources");
}

TEST_F(Download, BuildsWhereTheBinaryDoesNotRun) {
  release.publish("exit 127");
  expect_a_build("does not run on this system");
}

TEST_F(Download, TakesNothingFromAForgeWhereTheActionIsNotAtHome) {
  const auto on = [&](const std::string& forge) {
    return release.serve("OWN_RELEASE=$RELEASE RELEASE=\n" + shell_in("action.yml", "run: |"),
                         {.env = {{"COMMAND", "review"},
                                  {forge, "true"},
                                  {"GITHUB_ACTION_PATH", release.source.path()},
                                  {"GITHUB_OUTPUT", runner.path("outputs")},
                                  {"RUNNER_TEMP", runner.path()}}});
  };
  for (const char* forge : {"GITEA_ACTIONS", "FORGEJO_ACTIONS"})
    EXPECT_THAT(exits(0, on(forge)), HasSubstr("release-url"));
  EXPECT_FALSE(runner.exists("gitapi/gitapi"));
  exits(0, on("GITHUB_ACTIONS"));
  EXPECT_TRUE(runner.exists("gitapi/gitapi"));
}

TEST_F(Download, RefusesAnUnknownCommand) {
  EXPECT_THAT(exits(2, step("", "reveiw")), HasSubstr("must be review, record"));
}

}  // namespace
}  // namespace gitapi::test
