// A dependency update in the action and in the GitLab jobs, with wheels from a folder and a forge on
// loopback.
#include "gate/shop.h"
#include "integrations/release.h"
#include "stand_in/stand_in.h"

namespace gitapi::test {
namespace {

constexpr const char* kMakeWheel = R"(
import sys, zipfile
version, code = sys.argv[1:]
with zipfile.ZipFile(f"shop-{version}-py3-none-any.whl", "w") as wheel:
    wheel.writestr("shop/__init__.py", code)
    wheel.writestr(f"shop-{version}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: shop\nVersion: {version}\n")
    wheel.writestr(f"shop-{version}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
    wheel.writestr(f"shop-{version}.dist-info/RECORD", "")
)";

class Upgrade : public testing::Test {
 protected:
  void SetUp() override {
    output_of(
        {"python3", "-c", kMakeWheel, "1", "def price(item, withTax=True): ...\ndef refund(order): ...\n"},
        {.cwd = wheels.path()});
    output_of({"python3", "-c", kMakeWheel, "2", "def price(item, with_tax=True): ...\n"},
              {.cwd = wheels.path()});
    app.write("app.py", "import shop\nshop.refund(1)\nshop.price(1, withTax=False)\n");
    app.write("requirements.txt", "shop==1\n");
    app.commit("Start");
    app.branch("topic");
    app.write("requirements.txt", "shop==2\n");
    app.commit("Update shop");
  }

  Environment with_wheels(Environment env) const {
    env.insert({{"PIP_NO_INDEX", "1"},
                {"PIP_FIND_LINKS", wheels.path()},
                {"HOME", runner.path()},
                {"TMPDIR", runner.path()},
                {"RUNNER_TEMP", runner.path()},
                {"GITAPI_TOKEN", kToken}});
    return env;
  }

  TempFolder wheels;
  TempFolder runner;
  TestRepo app;
};

TEST_F(Upgrade, TheActionAnnotatesCommentsAndLeavesAPatch) {
  StandIn server(forge::Forge::kGitHub);
  Environment env = with_wheels(actions_job(runner, PullEvent{app.id("main"), app.id()}.json()));
  env.insert({{"GITHUB_EVENT_NAME", "pull_request"},
              {"GITHUB_API_URL", server.url()},
              {"EVENT_BASE", app.id("main")}});
  const auto step = [&](const std::string& name) {
    return run({GITAPI_SOURCE_DIR "/scripts/integrations/action.sh", name, GITAPI_BINARY},
               {.cwd = app.path(), .env = env});
  };
  const std::string gates = "<!-- gitapi:review -->\nThe gate's own.";
  server.add_comment("robot", gates);
  exits(0, step("fetch_base"));
  exits(0, step("install"));
  EXPECT_THAT(exits(1, step("impact")), HasSubstr("::error file=app.py,line=2,"));
  EXPECT_THAT(server.bodies(),
              testing::ElementsAre(gates, AllOf(HasSubstr("shop.refund"), HasSubstr("git apply"))));
  app.git({"apply", runner.path("gitapi-upgrade/gitapi-upgrade.patch")});
  EXPECT_THAT(app.read("app.py"), HasSubstr("with_tax=False"));

  app.write("app.py", "import shop\n");
  exits(0, step("impact"));
  EXPECT_THAT(server.bodies(), testing::ElementsAre(gates, HasSubstr("no longer affected")));
  EXPECT_FALSE(runner.exists("gitapi-upgrade/gitapi-upgrade.patch"));
}

TEST_F(Upgrade, GitLabInstallsWithoutATokenAndThenJudges) {
  StandIn server(forge::Forge::kGitLab);
  const Release release;
  const Environment env =
      with_wheels({{"GITLAB_CI", "true"},
                   {"CI_API_V4_URL", server.pull_request().api_url},
                   {"CI_MERGE_REQUEST_PROJECT_ID", server.pull_request().repository},
                   {"CI_MERGE_REQUEST_IID", "7"},
                   {"CI_MERGE_REQUEST_DIFF_BASE_SHA", app.id("main")},
                   {"CI_JOB_TOKEN", "j"},
                   {"GITAPI_SOURCE", "file://" + release.source.path()},
                   {"GITAPI_INSTALL", "! env | grep _TOKEN[=] && pip install -r requirements.txt"}});
  const auto job = [&](const std::string& name) {
    return release.serve(
        "GITAPI_RELEASE_URL=$RELEASE '" + release.source.path("scripts/integrations/gitlab.sh") + "' " + name,
        {.cwd = app.path(), .env = env});
  };
  exits(0, job("install"));
  exits(1, job("impact"));
  EXPECT_THAT(app.read("gitapi-quality.json"), AllOf(HasSubstr("app.py"), HasSubstr("critical")));
  EXPECT_THAT(app.read("gitapi-upgrade.patch"), HasSubstr("with_tax=False"));
  EXPECT_THAT(server.bodies(), testing::ElementsAre(HasSubstr("shop.refund")));
}

TEST(PostedComment, IsCutAtALineToFitAndNeedsItsFile) {
  StandIn server(forge::Forge::kGitHub);
  const TempFolder folder;
  const auto post = [&] {
    return run({GITAPI_BINARY, "review", "--post", "text.md", "--forge", "github", "--api-url", server.url(),
                "--repo", "acme/shop", "--pr", "7"},
               {.cwd = folder.path(), .env = {{"GITAPI_TOKEN", kToken}}});
  };
  EXPECT_THAT(exits(2, post()), HasSubstr("cannot read 'text.md'"));
  folder.write("text.md", "");
  exits(0, post());
  EXPECT_THAT(server.bodies(), testing::IsEmpty());
  folder.write("text.md", "First\n" + std::string(70'000, 'x') + "\n");
  exits(0, post());
  EXPECT_THAT(server.bodies(),
              testing::ElementsAre(AllOf(HasSubstr("First\n"), HasSubstr("too long"), Not(HasSubstr("xx")))));
}

}  // namespace
}  // namespace gitapi::test
