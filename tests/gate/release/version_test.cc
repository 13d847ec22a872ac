#include "library.h"

namespace gitapi::test {
namespace {

class ForVersion : public testing::Test {
 protected:
  ForVersion() {
    lib.dump("core", {"pay", "refund"});
    lib.tag("v1.4.0");
  }
  std::string check(int code, const std::string& version) const {
    SCOPED_TRACE(version);
    return exits(code, lib.gitapi({"check", "--for-version", version}));
  }

  Library lib;
};

TEST_F(ForVersion, TheStepMustCoverWhatChanged) {
  lib.commit("Fix something");
  for (const char* version : {"1.4.1", "1.4.0.post1", "v1.5.0", "2.0"}) check(0, version);
  for (const char* version : {"1.4.0", "1.3.9", "1.4.0rc1"}) check(1, version);
  lib.dump("core", {"pay", "refund", "ship"});
  EXPECT_THAT(check(1, "1.4.1"),
              HasSubstr("1.4.1 is too small a step from v1.4.0; the changes ask for 1.5.0."));
  check(0, "1.5.0-beta.1");
  lib.dump("core", {"pay", "ship"});
  EXPECT_THAT(check(1, "v1.5.0"), AllOf(HasSubstr("ask for v2.0.0"), Not(HasSubstr("gitapi accept"))));
  for (const char* version : {"2.0.0rc1", "3.1", "1!0.1"}) check(0, version);
  const auto verdict = lib.json({"check", "--for-version", "1.5.0"})["verdict"];
  EXPECT_EQ(verdict["least_version"], "2.0.0");
  EXPECT_EQ(verdict["failing"].size(), 1U);
}

TEST_F(ForVersion, MustBeAVersionAndStandAlone) {
  EXPECT_THAT(check(2, "soon"), HasSubstr("is no version"));
  exits(2, lib.gitapi({"check", "main", "--for-version", "2.0.0"}));
}

TEST_F(ForVersion, AnAcceptedBreakStillCounts) {
  lib.write(".gitapi.toml", "accept = [{symbol = 'core.*', reason = 'r'}]");
  lib.dump("core", {"pay"});
  check(1, "1.5.0");
}

TEST_F(ForVersion, APreReleaseDoesNotAbsorbABreak) {
  lib.dump("core", {"pay"});
  lib.tag("v1.5.0-rc1");
  lib.commit("Set the version");
  check(1, "1.5.0");
}

TEST_F(ForVersion, ATagIsJudgedWhereItStands) {
  lib.dump("core", {"pay", "refund", "ship"});
  lib.tag("v1.5.0");
  lib.dump("core", {"pay"});
  check(0, "v1.5.0");
  check(1, "1.5.0");
  lib.tag("v1.5.1");
  check(1, "v1.5.1");
  check(1, "1.5.1");
  EXPECT_THAT(check(0, "v1.4.0"), HasSubstr("No release comes before v1.4.0"));
}

TEST_F(ForVersion, BeforeOneAMinorReleaseMayBreakAndTheCalendarPromisesNothing) {
  for (const auto& [last, next] : {std::pair("v0.4.0", "0.5.0"), {"2020.1", "2020.2"}}) {
    Library other;
    other.dump("core", {"pay", "refund"});
    other.tag(last);
    other.dump("core", {"pay"});
    exits(0, other.gitapi({"check", "--for-version", next}));
    exits(1, other.gitapi({"check", "--for-version", "0.4.1"}));
  }
}

TEST_F(ForVersion, InAMonorepoOnlyItsOwnModuleCounts) {
  lib.dump("cart", {"add"});
  lib.tag("cart-1.0.0");
  lib.release("v1.5.0");
  lib.dump("core", {"pay"});
  check(0, "cart-1.0.1");
  check(1, "1.6.0");
}

TEST_F(ForVersion, AJobOnAReleaseTagChecksIt) {
  lib.dump("core", {"pay"});
  lib.tag("v1.4.1");
  const TempFolder scratch;
  Environment github = actions_job(scratch, R"({"repository": {"default_branch": "main"}})");
  github.insert({{"GITHUB_EVENT_NAME", "push"}, {"GITHUB_REF", "refs/tags/v1.4.1"}});
  const TestRepo clone(lib, {});
  for (const Environment& job :
       {github, Environment{{"GITLAB_CI", "true"}, {"CI_COMMIT_TAG", "v1.4.1"}},
        Environment{{"CI", "true"}, {"CIRCLE_TAG", "v1.4.1"}}, Environment{{"CI", "true"}}}) {
    EXPECT_THAT(exits(1, clone.gitapi({"check"}, job)), HasSubstr("too small a step"));
  }
  exits(1, clone.gitapi({"review"}, github));
  EXPECT_THAT(exits(2, TestRepo(lib, {"--depth", "1"}).gitapi({"check"}, github)), HasSubstr("shallow"));
}

}  // namespace
}  // namespace gitapi::test
