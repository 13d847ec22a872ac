#include <array>

#include "gitapi/record/packages.h"
#include "gitapi/record/setup.h"
#include "package.h"
#include "support/test_repo.h"

namespace gitapi::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

RunResult with_python(const TestRepo& repo, std::vector<std::string> words) {
  words.insert(words.end(), {"--python", pythons().back()});
  return repo.gitapi(words);
}

TEST(Init, SetsUpAGateThatCatchesABreak) {
  TestRepo repo;
  repo.write("src/shop/__init__.py", "def buy(item, count=1): ...");
  repo.write("tests/__init__.py", "raise SystemExit");
  repo.git({"remote", "add", "origin", "git@github.com:some/shop.git"});
  repo.commit("Start");

  const RunResult result = with_python(repo, {"-C", "src", "init"});
  ASSERT_EQ(result.exit_code, 0) << result.err;
  EXPECT_THAT(result.out, AllOf(HasSubstr("Recorded the API of shop in ../api/golden."), HasSubstr("Next:")));
  EXPECT_THAT(repo.read(".gitapi.toml"),
              AllOf(HasSubstr("baseline = \"release\""), HasSubstr("packages = [\"shop\"]")));
  EXPECT_THAT(repo.read(".github/workflows/gitapi.yml"),
              AllOf(HasSubstr("command: record"), Not(HasSubstr("GITAPI_VERSION"))));
  repo.commit("Adopt gitapi");
  repo.tag("v1.0.0");

  repo.branch("change");
  repo.write("src/shop/__init__.py", "def buy(item, *, count=1): ...");
  EXPECT_EQ(with_python(repo, {"record", "--check"}).exit_code, 1);
  EXPECT_EQ(with_python(repo, {"-C", "tests", "record"}).exit_code, 0);
  repo.commit("Break it");
  EXPECT_EQ(repo.gitapi({"check", "main"}).exit_code, 1);
}

TEST(Init, TheCiJobUsesThePythonThatRecorded) {
  const std::string version =
      output_of({pythons().back(), "-c", "import sys; print(*sys.version_info[:2], sep='.')"});
  for (const auto& [forge, file, line] : {std::array<std::string, 3>{"github", ".github/workflows/gitapi.yml",
                                                                     "python-version: \"" + version + '"'},
                                          {"gitlab", ".gitlab-ci.yml", "image: python:" + version + "\n"}}) {
    const TestRepo repo;
    repo.write("shop/__init__.py", "");
    with_python(repo, {"init", "--forge", forge});
    EXPECT_THAT(repo.read(file), HasSubstr(line));
  }
}

TEST(Init, ACiJobThatIsAddedLaterUsesThatPythonToo) {
  const TestRepo repo;
  repo.write("shop/__init__.py", "");
  ASSERT_EQ(with_python(repo, {"init"}).exit_code, 0);
  ASSERT_EQ(with_python(repo, {"init", "--forge", "github"}).exit_code, 0);
  EXPECT_THAT(repo.read(".github/workflows/gitapi.yml"), HasSubstr("python-version: \"3."));

  const RunResult without = repo.gitapi({"init", "--forge", "gitlab", "--python", "missing"});
  EXPECT_EQ(without.exit_code, 0);
  EXPECT_THAT(without.out, HasSubstr("name the version of Python"));
}

TEST(Init, ANameThatGoesInTwoStepsIsCaughtAtTheFirstOrAgainstTheRelease) {
  TestRepo repo;
  repo.write("shop/__init__.py", "def buy(): ...");
  ASSERT_EQ(with_python(repo, {"init"}).exit_code, 0);
  repo.commit("Adopt gitapi");
  repo.tag("v1.0.0");
  for (const char* source : {"__all__ = []\ndef buy(): ...", "__all__ = []"}) {
    repo.write("shop/__init__.py", source);
    ASSERT_EQ(with_python(repo, {"record"}).exit_code, 0);
    repo.commit("Take a step");
  }
  repo.write("strict.toml", "[gate]\nfail_on = 'risky'\n");
  EXPECT_EQ(repo.gitapi({"check", "HEAD~2..HEAD~1", "--config", "strict.toml"}).exit_code, 1);
  EXPECT_EQ(repo.gitapi({"check", "v1.0.0"}).exit_code, 1);
}

TEST(Init, OverwritesNothingAndRunsNothingWhereApiFilesExist) {
  const TestRepo repo;
  repo.write("shop/__init__.py", "open('ran', 'w')");
  repo.write("golden/shop.pbtxt", "path: \"shop\"\ntf_module {}\n");
  repo.write(".gitapi.toml", "# mine\n");
  repo.write(".gitlab-ci.yml", "# mine\n");
  const std::string before = repo.git({"status", "--short", "-uall"});
  const RunResult result = with_python(repo, {"init"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.out, AllOf(HasSubstr("recorded nothing"), HasSubstr("gitlab-job.yml")));
  EXPECT_EQ(repo.git({"status", "--short", "-uall"}), before);
  EXPECT_EQ(repo.read(".gitapi.toml") + repo.read(".gitlab-ci.yml"), "# mine\n# mine\n");
}

TEST(Init, WritesNothingUntilItCanRecordAndThenKeepsTheFlags) {
  const TestRepo repo;
  EXPECT_THAT(with_python(repo, {"init"}).err, HasSubstr("neither API files nor a Python package"));
  repo.write("shop/__init__.py", "");
  repo.write("shop/gui.py", "import no_such_toolkit");
  EXPECT_EQ(with_python(repo, {"init", "--forge", "gitea"}).exit_code, 2);
  EXPECT_EQ(repo.git({"status", "--short"}), "?? shop/");
  EXPECT_THAT(with_python(repo, {"init", "--exclude", "shop.gui"}).out, HasSubstr("--forge github"));
  EXPECT_EQ(with_python(repo, {"record", "--check"}).exit_code, 0);
  with_python(repo, {"init", "--forge", "gitlab"});
  EXPECT_THAT(repo.read(".gitlab-ci.yml"), HasSubstr("gitapi-goldens"));
}

TEST(Init, SaysWhenGitWouldIgnoreTheGoldens) {
  const TestRepo repo;
  repo.write("shop/__init__.py", "");
  repo.write(".gitignore", "api/\n");
  EXPECT_THAT(with_python(repo, {"init"}).out, HasSubstr("ignore rules"));
}

TEST(Init, FindsThePackagesOfEachLayout) {
  struct Case {
    std::vector<std::string> files;
    std::vector<std::string> packages;
    std::vector<std::string> paths;
  };
  const std::vector<Case> cases = {
      {{"a/__init__.py", "b/__init__.py", "docs/__init__.py", "stuff/run.py", "deploy.py"}, {"a", "b"}},
      {{"src/a/__init__.py", "helpers/__init__.py"}, {"a"}},
      {{"src/corp/cloud/a/__init__.py", "src/native/a.c"}, {"corp.cloud.a"}},
      {{"my_lib.py", "deploy.py", "setup.py"}, {"my_lib"}},
      {{"python/a/__init__.py"}, {"a"}, {"python"}},
      {{"lib/my_lib/__init__.py"}, {"my_lib"}, {"lib"}},
      {{"src/a/b/c/d/e/__init__.py", "src/a/_private/__init__.py"}, {"a.b.c.d.e"}},
      {{"packages/x/pyproject.toml", "packages/x/src/a/__init__.py", "y/setup.py", "y/b/__init__.py"},
       {"a", "b"},
       {"packages/x/src", "y"}},
      {{"deploy.py", "py311/pyvenv.cfg", "py311/x/setup.py", "py311/x/a/__init__.py"}}};
  for (const Case& layout : cases) {
    const TempFolder top;
    top.write("pyproject.toml", "[project]\nname = \"My-Lib\"\n");
    for (const std::string& file : layout.files)
      top.write(file, file.ends_with("setup.py") ? "setup()" : file.ends_with(".toml") ? "[project]" : "");
    const record::Layout found = record::find_packages({top.path()}, {});
    EXPECT_EQ(found.importable, layout.packages) << layout.files[0];
    EXPECT_EQ(found.paths, layout.paths) << layout.files[0];
  }
}

TEST(Init, WritesThePolicyAndOneJobAndRunsNothing) {
  const TestRepo repo;
  repo.write("lib/shop/__init__.py", "open('ran', 'w')");
  repo.write("lib/_shop/__init__.py", "");
  const RunResult result = repo.gitapi({"init", "--forge", "github", "--exclude", "shop.gui"});
  EXPECT_THAT(result.out, AllOf(HasSubstr("Found shop, whose"), Not(HasSubstr("--record"))));
  EXPECT_EQ(repo.git({"status", "--short"}), "?? .gitapi.toml\n?? .github/\n?? lib/");
  EXPECT_THAT(repo.read(".gitapi.toml"),
              HasSubstr("[python]\npackages = [\"shop\"]\nexclude = [\"shop.gui\"]\n"));
  EXPECT_THAT(repo.read(".github/workflows/gitapi.yml"), Not(HasSubstr("command: record")));

  repo.write("lib/shop/fast.pyx", "");
  EXPECT_THAT(repo.gitapi({"init"}).out, AllOf(HasSubstr("shop.fast"), HasSubstr("init --record")));
  repo.write("lib/shop/fast.pyi", "");
  EXPECT_THAT(repo.gitapi({"init"}).out, Not(HasSubstr("--record")));
}

TEST(Init, SaysHowToNameAPackageAmongScripts) {
  const TestRepo repo;
  repo.write("tool.py", "");
  for (const char* command : {"init", "record"}) {
    const RunResult result = repo.gitapi({command});
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr("scripts or an application"));
  }
  EXPECT_THAT(repo.gitapi({"init", "tol"}).err, HasSubstr("tol, which is not here"));
  EXPECT_EQ(repo.gitapi({"init", "tool"}).exit_code, 0);
}

TEST(Init, DoesNotGuessPastABrokenProjectFile) {
  const TestRepo repo;
  repo.write("shop/__init__.py", "");
  repo.write("pyproject.toml", "[project]\nname = shop\n");
  for (const char* command : {"init", "record"})
    EXPECT_THAT(repo.gitapi({command}).err, HasSubstr("pyproject.toml:2: not valid TOML"));
  EXPECT_EQ(repo.gitapi({"init", "shop"}).exit_code, 0);
}

TEST(Init, GivesGoldensTheirJobWheneverTheyWereRecorded) {
  for (const bool has_workflow : {false, true}) {
    const TestRepo repo;
    repo.write("lib/shop/__init__.py", "class Cart: ...");
    if (has_workflow) repo.gitapi({"init", "--forge", "github"});
    ASSERT_EQ(with_python(repo, {"record", "--output", "ci/api"}).exit_code, 0);
    const RunResult result = with_python(repo, {"init", "--forge", "github"});
    EXPECT_THAT(
        repo.read(has_workflow ? ".github/workflows/gitapi-goldens.yml" : ".github/workflows/gitapi.yml"),
        HasSubstr("command: record"));
    EXPECT_THAT(has_workflow ? result.out : repo.read(".gitapi.toml"), HasSubstr("output = \"ci/api\""));
    EXPECT_EQ(with_python(repo, {"record", "--check"}).exit_code, has_workflow ? 1 : 0);
  }
}

TEST(Init, TheGoldensJobInstallsEachProjectInPlaceWithTheExtrasInUse) {
  const TestRepo repo;
  repo.write("a b/pyproject.toml",
             "[project.optional-dependencies]\nsheets = ['Opt-Dep>=1']\nall = ['opt_dep', 'absent']\n"
             "gpu = ['absent']\ntest = ['helper']\n");
  repo.write("a b/src/acme/core/__init__.py", "import opt_dep");
  repo.write("web/setup.py", "setup()");
  repo.write("web/src/acme/wire/http/web/__init__.py", "");
  repo.write("gpu/setup.py", "setup()");
  repo.write("gpu/src/acme/gpu/__init__.py", "import absent");
  const TempFolder site;
  for (const char* file : {"opt_dep.py", "helper.py"}) site.write(file, "");
  const RunResult result =
      repo.gitapi({"init", "--forge", "github", "--exclude", "acme.gpu", "--python", pythons().back()},
                  {{"PYTHONPATH", site.path()}});
  EXPECT_THAT(result.out, HasSubstr("API of acme.core, acme.wire.http.web in")) << result.err;
  EXPECT_THAT(repo.read(".github/workflows/gitapi.yml"),
              HasSubstr("run: pip install -e './a b[sheets]' -e ./web\n"));
}

TEST(Init, WritesCiFilesThatNameWhereGitapiIsHosted) {
  const auto written = [](const std::string& forge, const std::string& file) {
    const TestRepo repo;
    repo.write("shop/__init__.py", "");
    const RunResult result =
        with_python(repo, {"init", "--forge", forge, "--hosted-at", "https://github.com/acme/tool.git"});
    EXPECT_THAT(result.out + repo.read(file), Not(HasSubstr("OWNER")));
    return repo.read(file);
  };
  EXPECT_THAT(written("github", ".github/workflows/gitapi.yml"), HasSubstr("uses: acme/tool@v"));
  EXPECT_THAT(
      written("gitea", ".gitea/workflows/gitapi.yml"),
      AllOf(Not(testing::ContainsRegex("uses: [^h]")),
            HasSubstr("with:\n          release-url: https://github.com/acme/tool/releases/download/TAG\n"
                      "          command: record\n")));
  EXPECT_THAT(
      written("gitlab", ".gitlab-ci.yml"),
      AllOf(HasSubstr("remote: https://raw.githubusercontent.com/acme/tool/v"),
            HasSubstr("GITAPI_SOURCE: https://github.com/acme/tool.git\n"), HasSubstr("stage: test")));
  EXPECT_THAT(TestRepo().gitapi({"init", "--hosted-at", "acme/tool"}).err,
              HasSubstr("no repository's address"));
}

TEST(Init, AdvisesNoStageToAProjectThatHasItsOwn) {
  const TestRepo repo;
  repo.write("shop/__init__.py", "");
  repo.write(".gitlab-ci.yml", "stages: [unit]\n");
  EXPECT_THAT(repo.gitapi({"init"}).out, AllOf(HasSubstr("gitlab-job.yml"), Not(HasSubstr("stage:"))));
}

TEST(Init, ANewWorkflowDoesNotSwitchGiteasOthersOff) {
  const TempFolder top;
  const record::CiPlan plan{record::Forge::kGitea, "https://example.com/a/gitapi", "1"};
  EXPECT_EQ(record::guess_forge(top.path(), "https://codeberg.org/github/x"), record::Forge::kGitea);
  EXPECT_EQ(record::ci_file(top.path(), plan)->path, ".gitea/workflows/gitapi.yml");
  top.write(".github/workflows/test.yml", "");
  EXPECT_EQ(record::ci_file(top.path(), plan)->path, ".github/workflows/gitapi.yml");
}

}  // namespace
}  // namespace gitapi::test
