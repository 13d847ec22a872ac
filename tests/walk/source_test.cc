// When source is read, and what it is compared with. tests/formats/source has what a change to it means.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <random>

#include "gitapi/git/revisions.h"
#include "gitapi/report/format.h"
#include "gitapi/walk/walk.h"
#include "support/api_text.h"
#include "support/compare.h"
#include "support/test_repo.h"

namespace gitapi::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kTwoFunctions = "def keep(x): pass\ndef drop(x, y): pass\n";
constexpr const char* kOneFunction = "def keep(x): pass\n";
constexpr const char* kDump = "public final class a/A {\n}\n";

class Source : public testing::Test {
 protected:
  Source() {
    repo.write("shop/__init__.py", kTwoFunctions);
    repo.commit("Start");
  }

  // Each finding as "kind symbol file".
  static std::vector<std::string> found_in(const TestRepo& where, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin() + 1, {"--format", "json"});
    const RunResult result = where.gitapi(arguments);
    EXPECT_LT(result.exit_code, 2) << result.err;
    std::vector<std::string> lines;
    for (const std::string_view line : split(result.out, '\n')) {
      if (line.empty()) continue;
      const nlohmann::json review = nlohmann::json::parse(line);
      for (const nlohmann::json& finding : review["findings"]) {
        lines.push_back(join({finding["kind"], finding["symbol"], finding["occurrences"][0]["file"]}, " "));
      }
    }
    return lines;
  }
  std::vector<std::string> found(std::vector<std::string> arguments) const {
    return found_in(repo, std::move(arguments));
  }

  void write_recorded(const std::vector<std::string>& members) const {
    repo.write("api/shop.pbtxt",
               replaced(module_golden("shop", members), "tf_module", "recorded: 1\ntf_module"));
  }

  static constexpr const char* kDropped = "function.removed shop.drop shop/__init__.py";
  TestRepo repo;
};

TEST_F(Source, IsReadInTheWorkingTreeTheIndexAndABareClone) {
  repo.write("shop/__init__.py", kOneFunction);
  EXPECT_THAT(found({"diff"}), ElementsAre(kDropped));
  EXPECT_THAT(found({"diff", "--staged"}), IsEmpty());
  repo.git({"add", "."});
  EXPECT_THAT(found({"diff", "--staged"}), ElementsAre(kDropped));
  repo.commit("Drop");
  const TestRepo bare(repo, {"--bare"});
  EXPECT_THAT(found_in(bare, {"show"}), ElementsAre(kDropped));
  EXPECT_THAT(found_in(bare, {"history", "drop"}),
              ElementsAre(kDropped, "function.added shop.drop shop/__init__.py"));
  EXPECT_THAT(bare.gitapi({"ls"}).out, HasSubstr("shop.keep(x)"));
}

TEST_F(Source, APackageThatMovesIsComparedWithItself) {
  repo.git({"rm", "-rq", "shop"});
  repo.write("src/shop/__init__.py", kTwoFunctions);
  repo.commit("Move");
  EXPECT_THAT(found({"show"}), IsEmpty());
  EXPECT_THAT(repo.gitapi({"show", "--format", "json"}).out, HasSubstr(R"("status":"renamed")"));
  repo.git({"rm", "-rq", "src"});
  repo.write("lib/shop/__init__.py", kOneFunction);
  repo.commit("Move again");
  EXPECT_THAT(found({"show"}), ElementsAre("function.removed shop.drop src/shop/__init__.py"));
}

TEST_F(Source, ProjectsThatShareANamespaceAreOneSurface) {
  for (const std::string name : {"one", "two"}) {
    repo.write(
        name + "/pyproject.toml",
        fmt::format("[project]\nname = 'ns-{}'\n[tool.hatch.build.targets.wheel]\npackages = ['src/ns']\n",
                    name));
  }
  repo.write("pyproject.toml", "[project]\nname = 'shop'\n");
  repo.write("one/src/ns/a/__init__.py", kTwoFunctions);
  repo.write("one/src/ns/b/__init__.py", kTwoFunctions);
  repo.write("two/src/ns/c/__init__.py", kOneFunction);
  repo.commit("Add two projects");
  repo.git({"mv", "one/src/ns/b", "two/src/ns/b"});
  repo.write("two/src/ns/c/__init__.py", kTwoFunctions);
  repo.commit("Move a module to the other");
  EXPECT_THAT(found({"show"}), ElementsAre("function.added ns.c.drop two/src/ns/c/__init__.py"));
}

TEST_F(Source, APathspecPicksFindingsByTheirDefinitions) {
  repo.write("shop/__init__.py", kOneFunction);
  repo.write("shop/cart.py", kOneFunction);
  repo.commit("Edit two");
  EXPECT_THAT(found({"log", "-n1", "--", "shop/__init__.py"}), ElementsAre(kDropped));
  EXPECT_THAT(found({"log", "--", "docs"}), IsEmpty());
}

TEST_F(Source, YieldsOnlyWhereBothSidesHaveGoldens) {
  write_recorded({"keep(x)"});
  repo.write("shop/__init__.py", kOneFunction);
  repo.commit("Record, and drop a function");
  EXPECT_THAT(found({"show"}), ElementsAre(kDropped));
  repo.write("shop/__init__.py", kTwoFunctions);
  write_recorded({"keep(x)", "other(z)"});
  repo.commit("Let the two disagree");
  EXPECT_THAT(found({"show"}), ElementsAre("function.added shop.other api/shop.pbtxt"));
  EXPECT_THAT(repo.gitapi({"ls"}).out, Not(HasSubstr("shop.drop")));
  repo.git({"rm", "-rq", "api"});
  repo.commit("Stop recording");
  EXPECT_THAT(found({"show"}), IsEmpty());
}

TEST_F(Source, IsNotReadByDefaultBesideApiFilesThatRecordDidNotWrite) {
  repo.write("shop/__init__.py", kOneFunction);
  repo.commit("Drop");
  repo.write("lib/api/lib.api", kDump);
  repo.commit("Add a dump");
  EXPECT_THAT(found({"log"}), ElementsAre("class.added a.A lib/api/lib.api"));
  EXPECT_THAT(found({"show", "HEAD~"}), IsEmpty());
  repo.write(".gitapi.toml", "[python]\npackages = ['shop']\n");
  EXPECT_THAT(found({"show", "HEAD~"}), ElementsAre(kDropped));
}

TEST_F(Source, ApiFilesThatAreGoneAloneJudgeTheirOwnCommits) {
  repo.write("lib/api/lib.api", kDump);
  repo.commit("Add a dump");
  repo.write("shop/__init__.py", kOneFunction);
  repo.commit("Drop");
  repo.git({"rm", "-rq", "lib"});
  repo.commit("Delete the dump");
  repo.write("shop/__init__.py", kTwoFunctions);
  repo.commit("Restore");
  EXPECT_THAT(found({"show"}), ElementsAre("function.added shop.drop shop/__init__.py"));
  EXPECT_THAT(found({"log"}), Not(Contains(kDropped)));
}

TEST_F(Source, AChangeCannotSwitchItsOwnGateOff) {
  const std::array<std::pair<const char*, const char*>, 3> switches = {
      {{"lib/api/lib.api", kDump},
       {".gitapi.toml", "[python]\npackages = []\n"},
       {"pyproject.toml", "[project]\nname = 'other'\n[tool.setuptools]\npy-modules = ['other']\n"}}};
  int count = 0;
  for (const auto& [path, text] : switches) {
    repo.branch(fmt::format("topic{}", ++count), "main");
    repo.write(path, text);
    if (count == 3) repo.write("other.py", "");
    repo.write("shop/__init__.py", kOneFunction);
    repo.commit("Switch it off");
    EXPECT_THAT(found({"check", "main"}),
                testing::IsSupersetOf({kDropped, "surface.untracked shop shop/__init__.py"}))
        << path;
  }
}

TEST_F(Source, APolicyThatStaysSwitchesNothingOff) {
  repo.write(".gitapi.toml", "[python]\npackages = ['shop']\n");
  repo.write("lib/api/lib.api", kDump);
  repo.commit("Name the package");
  EXPECT_THAT(found({"diff"}), IsEmpty());
  EXPECT_THAT(found({"check", "--staged"}), IsEmpty());
}

TEST_F(Source, ADeletedPackageIsRemovedAndNotUntracked) {
  repo.git({"rm", "-rq", "shop"});
  repo.commit("Delete");
  EXPECT_THAT(found({"show"}), testing::AllOf(Contains(HasSubstr("module.removed shop")),
                                              Not(Contains(HasSubstr("untracked")))));
}

TEST_F(Source, NoIndexTakesAPackageAFolderOfPackagesAnEnvironmentOrAModule) {
  for (const auto& [side, text] : {std::pair("old", kTwoFunctions), std::pair("new", kOneFunction)}) {
    repo.write(fmt::format("{}/pyvenv.cfg", side), "");
    repo.write(fmt::format("{}/lib/python3.11/site-packages/shop/__init__.py", side), text);
  }
  for (const std::string below : {"", "/lib/python3.11/site-packages", "/lib/python3.11/site-packages/shop/",
                                  "/lib/python3.11/site-packages/shop/__init__.py"}) {
    EXPECT_THAT(found({"diff", "--no-index", "old" + below, "new" + below}),
                ElementsAre(testing::StartsWith("function.removed shop.drop ")))
        << below;
  }
  repo.write("old/cart.py", kTwoFunctions);
  repo.write("new/cart.py", kOneFunction);
  EXPECT_THAT(found({"diff", "--no-index", "old/cart.py", "new/cart.py"}),
              ElementsAre("function.removed cart.drop cart.py"));
}

TEST_F(Source, APartialCloneFetchesThePackagesAndNothingElse) {
  repo.write("shop/__init__.py", kOneFunction);
  repo.write("pyproject.toml", "[project]\nname = 'shop'\n");
  repo.write("tests/test_shop.py", "import shop\n");
  repo.commit("Drop");
  repo.git({"config", "uploadpack.allowFilter", "true"});
  repo.git({"config", "uploadpack.allowAnySHA1InWant", "true"});
  const TestRepo partial(repo, {"--bare", "--filter=blob:none"});
  const RunResult refused = partial.gitapi({"show"});
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.err, HasSubstr("--fetch"));
  EXPECT_THAT(found_in(partial, {"log", "--fetch"}), Contains(kDropped));
  EXPECT_THAT(partial.git({"rev-list", "--objects", "--missing=print", "HEAD"}),
              HasSubstr("?" + repo.git({"rev-parse", "HEAD:tests/test_shop.py"})));
}

TEST_F(Source, GenericBasesThatDoubleATypeAtEachStepEnd) {
  const auto write_with = [&](const std::string& result) {
    std::string text = "class C0[T]:\n  def rows(self) -> " + result + ": pass\n";
    for (int i = 1; i < 40; ++i) text += fmt::format("class C{}[T](C{}[tuple[T, T]]): pass\n", i, i - 1);
    repo.write("shop/__init__.py", text);
  };
  write_with("list[T]");
  repo.commit("Add a chain");
  write_with("list[T] | None");
  EXPECT_THAT(found({"diff"}), Contains(HasSubstr("shop.C0.rows")));
}

TEST_F(Source, AModuleThatThePolicyIncludesIsStable) {
  repo.write(".gitapi.toml", "[python]\ninclude = ['shop._logs']\n");
  repo.write("shop/_logs.py", kTwoFunctions);
  repo.commit("Add a module");
  repo.write("shop/_logs.py", "def keep(x): pass\ndef drop(x): pass\n");
  repo.commit("Drop a parameter");
  EXPECT_EQ(repo.gitapi({"check", "HEAD~"}).exit_code, 1);
  repo.write("shop/_logs.py", kOneFunction);
  repo.commit("Drop a function");
  EXPECT_EQ(repo.gitapi({"check", "HEAD~"}).exit_code, 1);
}

TEST_F(Source, ATestModuleCountsOnlyWhereItIsImported) {
  repo.write("shop/__init__.py", "from shop.tests.helpers import *\n");
  for (const char* file : {"shop/tests/helpers.py", "shop/tests/other.py"}) repo.write(file, kTwoFunctions);
  repo.commit("Export helpers");
  repo.write("shop/tests/other.py", kOneFunction);
  EXPECT_THAT(found({"diff"}), IsEmpty());
  repo.write("shop/tests/helpers.py", "def broken(\n");
  EXPECT_THAT(found({"diff"}), IsEmpty());
  repo.write("shop/tests/helpers.py", kOneFunction);
  EXPECT_THAT(found({"diff"}), ElementsAre("function.removed shop.drop shop/tests/helpers.py"));
}

TEST_F(Source, AMergeOfTwoUntouchedFilesCanBreakWhatNoParentDid) {
  repo.write("shop/__init__.py", "from ._a import *\nfrom ._b import *\n");
  for (const char* file : {"shop/_a.py", "shop/_b.py"}) repo.write(file, kTwoFunctions);
  repo.commit("Define it twice");
  repo.branch("topic");
  repo.write("shop/_a.py", kOneFunction);
  repo.commit("Drop one");
  repo.checkout("main");
  repo.write("shop/_b.py", kOneFunction);
  repo.commit("Drop the other");
  repo.merge("topic");
  EXPECT_THAT(found({"log", "--full-history", "-n1"}), ElementsAre("function.removed shop.drop shop/_a.py"));
}

TEST_F(Source, AMergeAloneHasWhatItsOtherParentLacks) {
  const auto write_cart = [&](const std::string& more) {
    repo.write("shop/cart.py", "from shop import Base\nclass Cart(Base):\n  def add(self): pass\n" + more);
  };
  repo.write("shop/__init__.py", "class Base:\n  def size(self): pass\n");
  write_cart("");
  repo.commit("Add a cart");
  repo.branch("topic");
  write_cart("  def reviewed(self): pass\ndef pay(): pass\nclass Till: pass\nclass Bag(Base): pass\n");
  repo.write("shop/tax.py", "RATE = 1\n");
  repo.commit("Add more");
  repo.checkout("main");
  repo.write("shop/__init__.py", "class Base:\n  def size(self): pass\n  def weight(self): pass\n");
  repo.commit("Weigh");
  repo.git({"merge", "--no-commit", "topic"});
  write_cart(
      "  def reviewed(self): pass\n  def slipped(self): pass\ndef pay(): pass\nclass Till: pass\n"
      "class Bag(Base): pass\ndef also(): pass\n");
  repo.commit("Merge");
  EXPECT_THAT(found({"log", "--full-history", "-n1"}),
              testing::UnorderedElementsAre("method.added shop.cart.Cart.slipped shop/cart.py",
                                            "class.added shop.cart.Bag shop/cart.py",
                                            "function.added shop.cart.also shop/cart.py"));
}

TEST_F(Source, AMergeAloneCanBreakAClassThatHasNoPublicNameOfItsOwn) {
  const auto write_shop = [&](const std::string& rare_params, const std::string& given) {
    repo.write(
        "shop/__init__.py",
        fmt::format("import sys\nif sys.platform == 'win32':\n  class Till:\n    def ring(self{}): pass\n"
                    "else:\n  class Till:\n    def ring(self): pass\n{}",
                    rare_params, given));
  };
  const auto merge_with = [&](const std::string& name, const std::string& rare_params,
                              const std::string& given) {
    repo.branch(name);
    repo.write("shop/" + name + ".py", "");
    repo.commit("Add a module");
    repo.checkout("main");
    repo.commit("Go on");
    repo.git({"merge", "--no-commit", name});
    write_shop(rare_params, given);
    repo.commit("Merge");
    return repo.gitapi({"log", "--full-history", "-n1"}).out;
  };
  const std::string rows =
      "class _Rows:\n  def first(self): pass\n  def last(self): pass\ndef rows() -> _Rows: pass\n";
  write_shop("", rows);
  repo.commit("Add two classes");
  EXPECT_THAT(merge_with("one", ", loud", rows), HasSubstr("loud"));
  EXPECT_THAT(
      merge_with("two", ", loud", "class _Page:\n  def first(self): pass\ndef rows() -> _Page: pass\n"),
      HasSubstr("last"));
}

// Re-exports, bases and layouts come and go, and now and then a module does not parse.
void write_random_history(TestRepo& repo, unsigned seed) {
  constexpr std::array kModules = {"__init__", "_core", "cart", "sub/__init__", "sub/_impl"};
  constexpr std::array kStatements = {"from shop._core import *\n",
                                      "from shop._core import Base as Base\n",
                                      "from shop.sub._impl import run as run\n",
                                      "__all__ = ['run', 'Base']\n",
                                      "def run(x): return x + 1\n",
                                      "def run(x, y=1): return y\n",
                                      "def walk(x): return x + 1\n",
                                      "class Base:\n  def f(self): pass\n",
                                      "class Base:\n  def f(self, a): self.size = a\n",
                                      "\n\n",
                                      "import shop._core\nclass Child(shop._core.Base): pass\n",
                                      "LIMIT: int = 3\n"};
  std::mt19937 random(seed);
  std::string root = "shop";
  for (int step = 0; step < 60; ++step) {
    std::string text = random() % 20 == 0 ? "def broken(\n" : "";
    for (unsigned count = random() % 4; count > 0; --count)
      text += kStatements.at(random() % kStatements.size());
    repo.write(fmt::format("{}/{}.py", root, kModules.at(random() % kModules.size())), text);
    if (step == 30) {
      std::filesystem::create_directory(std::filesystem::path(repo.path()) / "src");
      repo.git({"mv", "shop", root = "src/shop"});
    }
    repo.commit(fmt::format("Step {}", step));
  }
}

TEST_F(Source, AWalkThatReusesWorkGivesTheBytesOfComparingEachCommitAfresh) {
  write_random_history(repo, 1);
  git::Repository repository = git::Repository::open(repo.path());
  const auto json_of = [](const Review& review) { return report::format_named("json").render(review, {}); };
  std::vector<std::string> afresh;
  const std::string commits = repo.git({"rev-list", "HEAD"});
  for (const std::string_view id : split(commits, '\n')) {
    const Review review = engine::Engine(repository, {.jobs = 1, .plain = true})
                              .show(git::resolve(repository, std::string(id)));
    if (!review.findings.empty() || !review.diagnostics.empty()) afresh.push_back(json_of(review));
  }
  EXPECT_GT(afresh.size(), 20);
  for (const unsigned jobs : {1U, 4U}) {
    std::vector<std::string> reused;
    engine::Engine engine(repository, {.jobs = jobs});
    walk::run(engine,
              {.commits = {.range = git::resolve_range(repository, {})}, .emit = [&](walk::Entry&& entry) {
                 reused.push_back(json_of(entry.review));
                 return true;
               }});
    EXPECT_EQ(reused, afresh) << jobs;
  }
}

}  // namespace
}  // namespace gitapi::test
