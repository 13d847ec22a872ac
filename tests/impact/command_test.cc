#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/api_text.h"
#include "support/test_repo.h"
#include "upgrade.h"

namespace gitapi::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Upgraded : public testing::Test, public TestRepo {
 protected:
  Upgraded() {
    write_library(*this, "api", false);
    commit("Old");
    tag("v1.0.0");
    remove("api");
    write_library(*this, "api", true);
    commit("New");
    write("examples/app.py",
          "import lib\nlib.audio.gone(1)\nlib.image.scale(1, scaleFactor=2)\nlib.image.flip(1)\n");
  }
  RunResult impact(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"impact", "v1.0.0..HEAD", "--code", "examples"});
    return gitapi(arguments);
  }
};

TEST_F(Upgraded, TextGivesTheLineTheFindingAndTheRemedy) {
  const RunResult result = impact({});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.out, AllOf(HasSubstr("lib.audio.gone removed"),
                                HasSubstr("examples/app.py:3: lib.image.scale(1, scaleFactor=2)"),
                                HasSubstr("write scale_factor= for scaleFactor="),
                                HasSubstr("pass axis=0 to keep the old default"),
                                HasSubstr("1 file: 2 lines break, 1 line is at risk; --fix mends 1 line")));
  EXPECT_THAT(impact({"--fix"}).out, HasSubstr("1 line was fixed, 1 line breaks"));
}

TEST_F(Upgraded, TakesTheSidesOfDiff) {
  const std::string expected = impact({"--format=gitlab"}).out;
  for (std::vector<std::string> line :
       std::vector<std::vector<std::string>>{{"v1.0.0", "HEAD", "--code", "examples"},
                                             {"--code", "examples", "v1.0.0...HEAD"},
                                             {"v1.0.0", "--staged", "--code=examples"},
                                             {"v1.0.0:api", "HEAD:api", "--code", "examples"}}) {
    line.insert(line.begin(), {"impact", "--format=gitlab"});
    EXPECT_EQ(gitapi(line).out, expected) << line[2];
  }
}

TEST_F(Upgraded, FormatsForCiPointAtTheCode) {
  for (const char* format : {"github", "sarif", "gitlab", "junit", "markdown"}) {
    EXPECT_THAT(impact({"--format", format}).out,
                AllOf(HasSubstr("examples/app.py"), HasSubstr("scale_factor"), Not(HasSubstr(".pbtxt"))))
        << format;
  }
  EXPECT_THAT(impact({"--format=github"}).out, HasSubstr("::error file=examples/app.py,line=3,"));
}

TEST_F(Upgraded, AForgeGetsPathsFromTheTopOfTheWorkingTree) {
  EXPECT_THAT(gitapi({"-C", "examples", "impact", "v1.0.0..HEAD", "--code", ".", "--format=github"}).out,
              HasSubstr("file=examples/app.py,"));
  EXPECT_THAT(gitapi({"-C", "examples", "review", "v1.0.0", "--dry-run", "--code", "app.py"}).out,
              HasSubstr("examples/app.py:2"));
  EXPECT_THAT(gitapi({"-C", "examples", "impact", "v1.0.0..HEAD", "--code", "."}).out,
              HasSubstr(" app.py:2"));
}

TEST_F(Upgraded, PromisesNoFixOfALineThatWouldStillBreak) {
  write("examples/app.py", "import lib\nlib.audio.gone(lib.image.scale(1, scaleFactor=2))\n");
  EXPECT_THAT(impact({}).out, HasSubstr("1 file: 1 line breaks\n"));
}

TEST_F(Upgraded, OnlyABreakExitsOne) {
  write("examples/app.py", "import lib\nlib.image.flip(1)\nlib.image.scale(**options)\n");
  const RunResult result = impact({"--format=json"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(nlohmann::json::parse(result.out)["summary"]["complete"], false);
  write("examples/app.py", "import lib\nlib.keep(1)\n");
  EXPECT_EQ(impact({}).out, "1 file: no use breaks\n");
}

TEST_F(Upgraded, AFilterLimitsTheFix) {
  const std::string program = read("examples/app.py");
  EXPECT_THAT(impact({"--symbol=lib.audio", "--fix"}).out, Not(HasSubstr("scale")));
  EXPECT_EQ(read("examples/app.py"), program);
}

TEST_F(Upgraded, AnUnreadableGoldenIsNoAllClear) {
  write("examples/app.py", "import lib\nlib.image.scale(1, scaleFactor=2)\n");
  write("api/lib.image.pbtxt", "path: \"lib.image\"\ntf_module {");
  commit("Damage");
  const RunResult result = impact({});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.out, HasSubstr("part of the API could not be read"));
}

TEST_F(Upgraded, MistakesAreNamed) {
  write("empty/readme.txt", "");
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes = {
      {{"impact", "v1.0.0"}, "--code"},
      {{"impact", "v1.0.0", "--code", "nowhere"}, "'nowhere'"},
      {{"impact", "v1.0.0", "--code", "empty"}, "no Python files"},
      {{"impact", "v1.0.0", "--code", "examples", "--surface=v9"}, "it has api"},
      {{"impact", "--no-index", "empty", "api", "--code", "examples"}, "no Python API"},
      {{"impact", "--minimum", "--fix", "--code", "examples"}, "--minimum"}};
  for (const auto& [arguments, words] : mistakes) {
    const RunResult result = gitapi(arguments);
    EXPECT_EQ(result.exit_code, 2) << words;
    EXPECT_THAT(result.err, HasSubstr(words));
  }
}

TEST_F(Upgraded, TheGateShowsUsesBesideBreaks) {
  const RunResult result = gitapi({"check", "v1.0.0", "--code", "examples", "--format=json"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(places_in(nlohmann::json::parse(result.out)),
              ElementsAre("examples/app.py:2 breaking", "examples/app.py:3 breaking"));
  EXPECT_THAT(gitapi({"check", "v1.0.0", "--code", "examples"}).out, HasSubstr("used at examples/app.py:2"));
  EXPECT_THAT(gitapi({"review", "v1.0.0", "--dry-run", "--code", "examples"}).out,
              HasSubstr("examples/app.py:2"));
}

TEST(ImpactSurfaces, AreChosenByCompatOrByTheFlag) {
  TestRepo repo;
  for (const bool is_new : {false, true}) {
    for (const std::string surface : {"v1", "v2"}) {
      const bool has_left = is_new && surface == "v2";
      const std::string folder = "golden/" + surface + "/tensorflow";
      repo.write(folder + ".pbtxt", module_golden("tensorflow", {"compat: module", "math: module",
                                                                 has_left ? "add(x)" : "log(x, name=None)"}));
      repo.write(folder + ".compat.pbtxt", module_golden("tensorflow.compat", {"as_str(text)"}));
      repo.write(folder + ".math.pbtxt", module_golden("tensorflow.math", {"log(x, name=None)"}));
    }
    repo.commit("Goldens");
  }
  const std::string start = "import tensorflow as tf\nimport tensorflow.compat.v1 as tf1\ntf1.log(1)\n";
  repo.write("app.py", start + "tf.compat.v2.log(1)\ntf.log(1)\n");
  const auto run = [&](const std::string& flag) {
    return repo.gitapi({"impact", "HEAD~1..HEAD", "--code=app.py", "--format=json", "--fix", flag});
  };
  const auto places = [](const RunResult& result) { return places_in(nlohmann::json::parse(result.out)); };
  EXPECT_THAT(places(run("--surface=v1")), ElementsAre("app.py:4 breaking"));
  const RunResult unchosen = run("--no-pager");
  EXPECT_THAT(places(unchosen), ElementsAre("app.py:5 breaking"));
  EXPECT_THAT(unchosen.err, HasSubstr("choose one with --surface"));
  EXPECT_EQ(repo.read("app.py"), start + "tf.compat.v2.math.log(1)\ntf.log(1)\n");
  EXPECT_EQ(run("--surface=v2").exit_code, 0);
  EXPECT_EQ(repo.read("app.py"), start + "tf.compat.v2.math.log(1)\ntf.math.log(1)\n");
}

TEST(ImpactSurfaces, KeepANameThatAnotherHas) {
  TestRepo repo;
  for (const bool is_new : {false, true}) {
    for (const std::string surface : {"v1", "v2"}) {
      std::vector<std::string> members = {"compat: module"};
      if (!is_new || surface == "v1")
        members.insert(members.end(), {"feed(x)", is_new ? "tune(y)" : "tune(x)"});
      repo.write("golden/" + surface + "/tensorflow.pbtxt", module_golden("tensorflow", members));
    }
    repo.commit("Goldens");
  }
  repo.write("app.py", "import tensorflow as tf\ntf.feed(1)\ntf.tune(1)\n");
  EXPECT_EQ(repo.gitapi({"impact", "HEAD~1..HEAD", "--code=app.py", "--surface=v2", "--fix"}).exit_code, 1);
  EXPECT_EQ(repo.read("app.py"), "import tensorflow as tf\ntf.compat.v1.feed(1)\ntf.tune(1)\n");
}

TEST(ImpactAdvice, IsTheReasonOrElseTheDeprecation) {
  TestRepo repo;
  repo.write("shop/__init__.py",
             "from warnings import deprecated\n@deprecated('call settle')\ndef pay(): pass\n");
  repo.commit("Old");
  repo.write("shop/__init__.py", "");
  repo.commit("New");
  repo.write("app.py", "import shop\nshop.pay()\n");
  const std::vector<std::string> line = {"impact", "HEAD~1..HEAD", "--code=app.py"};
  EXPECT_THAT(repo.gitapi(line).out, HasSubstr("-> call settle\n"));
  ASSERT_EQ(repo.gitapi({"accept", "HEAD~1", "--reason", "Orders pay by themselves"}).exit_code, 0);
  EXPECT_THAT(repo.gitapi(line).out, HasSubstr("-> Orders pay by themselves\n"));
}

TEST_F(Upgraded, AChangedDefaultIsShownOnce) {
  write("examples/app.py", "import lib\nlib.image.flip(1)\nlib.image.flip(2)\nlib.image.flip(3)\n");
  EXPECT_THAT(impact({}).out, AllOf(HasSubstr("and 2 more lines"), Not(HasSubstr("flip(2)")),
                                    HasSubstr("3 lines are at risk")));
  EXPECT_THAT(impact({"-v"}).out, HasSubstr("flip(3)"));
}

TEST(ImpactOnMuchCode, GivesTheSameOnAnyNumberOfThreads) {
  const Upgrade upgrade;
  std::string program = "import lib\nclass Crate(lib.Box):\n  def use(self): self.put(1, putWhere=2)\n";
  for (int count = 0; count < 4000; ++count) program += "lib.keep(lib.keep(lib.keep(1)))\n";
  for (const char* file : {"code/a.py", "code/b.py"}) upgrade.write(file, program + "lib.audio.decode(1)\n");
  const std::string alone = upgrade.impact({"-j1"}).out;
  EXPECT_THAT(alone, HasSubstr("2 files: 4 lines break; --fix mends 4 lines"));
  EXPECT_EQ(upgrade.impact({"-j4"}).out, alone);
}

class Environments : public testing::Test, public Upgrade {
 protected:
  Environments() : Upgrade({{"old/pyvenv.cfg", ""}, {"new/pyvenv.cfg", ""}}) {
    install("shop/__init__.py", "def pay(): pass\n", "");
    install("till.py", "def ring(sum, tax): pass\n", "def ring(sum): pass\n");
    install("steady/__init__.py", "from ._native import *\n", "from ._native import *\n");
    install("unused/__init__.py", "", "def (\n");
  }
  void install(const std::string& path, const std::string& before, const std::string& after) const {
    write("old/lib/python3.11/site-packages/" + path, before);
    write("new/lib/python3.12/site-packages/" + path, after);
  }
};

TEST_F(Environments, GiveEachPackageThatIsImportedAndDiffers) {
  write("code/app.py",
        "import steady, shop as store\nstore.pay(steady.made)\ndef later():\n  from till import ring\n  "
        "ring(1, 2)\n");
  EXPECT_THAT(places(), ElementsAre("code/app.py:2 breaking", "code/app.py:5 breaking"));
}

TEST_F(Environments, BreakNothingWhereNoneDoes) {
  for (const char* program : {"import steady\nsteady.made\n", "import os\n"}) {
    write("code/app.py", program);
    const RunResult result = impact();
    EXPECT_EQ(result.exit_code, 0) << result.err;
    EXPECT_EQ(result.out, "1 file: no use breaks\n");
  }
}

TEST_F(Environments, SeeAChangeInThePrivateTwinOfAPackageThatStays) {
  const std::string front = "from _scale import weigh\n__all__ = ['weigh']\n";
  install("scale/__init__.py", front, front);
  install("_scale/__init__.py", "def weigh(load, unit): pass\n", "def weigh(load): pass\n");
  write("code/app.py", "import scale\nscale.weigh(1, 2)\n");
  EXPECT_THAT(places(), ElementsAre("code/app.py:2 breaking"));
}

TEST(ImpactPage, NamesTheCommitAndTheMembersOfAClassThatWent) {
  TestRepo repo;
  repo.write("shop/__init__.py", "class Cart:\n  def add(self): pass\ndef pay(): pass\n");
  repo.commit("Start");
  repo.write("shop/__init__.py", "def pay(): pass\n");
  repo.commit("Drop the cart");
  const auto page_for = [&](const std::string& program) {
    repo.write("examples/app.py", program);
    return repo.gitapi({"impact", "HEAD~1..HEAD", "--code", "examples", "--format=html"}).out;
  };
  EXPECT_THAT(
      page_for("import shop\nshop.Cart()\n"),
      AllOf(HasSubstr("1 file: 1 line breaks"), HasSubstr("Drop the cart"), HasSubstr("__init__, add")));
  EXPECT_THAT(page_for("import shop\nshop.pay()\n"), HasSubstr("1 file: no use breaks"));
}

TEST_F(Environments, BreakTheImportOfAPackageThatWent) {
  remove("new/lib/python3.12/site-packages/till.py");
  write("code/app.py", "import till\n");
  EXPECT_THAT(places(), ElementsAre("code/app.py:1 breaking"));
}

TEST(ImpactMinimum, NamesTheUseThatSetsEachBound) {
  TestRepo repo;
  const std::vector<std::pair<std::string, std::vector<std::string>>> history = {
      {"v1.0.0", {"old(x)", "tune(x)"}},      {"v1.1.0", {"old(x)", "tune(x, fast=None)"}},
      {"v1.2.0", {"tune(x, fast=None)"}},     {"v1.10.0", {"old(x)", "tune(x, fast=None)"}},
      {"v2.0.0-rc1", {"tune(x, fast=None)"}}, {"v2.0.0", {"new(x)", "tune(x, fast=None)"}}};
  for (const auto& [tag, members] : history) {
    repo.write("api/lib.pbtxt", module_golden("lib", members));
    repo.commit(tag);
    repo.tag(tag);
  }
  const std::string program =
      "import lib\nlib.tune(1, fast=True).shape\nlib.old(1)\nif hasattr(lib, 'new'): lib.new(1)\n";
  repo.write("app.py", program);
  const RunResult text = repo.gitapi({"impact", "--minimum", "--code", "app.py"});
  EXPECT_EQ(text.exit_code, 0) << text.err;
  EXPECT_THAT(text.out, AllOf(HasSubstr("oldest  v1.1.0\n  app.py:2"),
                              HasSubstr("not in v1.0.0: its lib.tune takes (x)"),
                              HasSubstr("newest  v1.10.0\n  app.py:3"), HasSubstr("except  v1.2.0")));
  const auto fit =
      nlohmann::json::parse(repo.gitapi({"impact", "--minimum", "--code=app.py", "--format=json"}).out);
  EXPECT_EQ(fit["oldest"]["tag"], "v1.1.0");
  EXPECT_EQ(fit["newest"]["uses"][0]["line"], 3);
  repo.write("app.py", program + "lib.new(2)\n");
  const RunResult none = repo.gitapi({"impact", "--minimum", "--code", "app.py"});
  EXPECT_EQ(none.exit_code, 1);
  EXPECT_THAT(none.out, HasSubstr("no release has everything"));
}

}  // namespace
}  // namespace gitapi::test
