// Upgrades of a real package, as `record` describes it. Running the code tells what breaks.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "gitapi/model/text.h"
#include "upgrade.h"

namespace gitapi::test {
namespace {

// Prints, for each function of the user's module, its line and what it gave or that it raised.
constexpr const char* kRunner = R"(
import app
for name, case in list(vars(app).items()):
    if name.startswith("case"):
        try: outcome = case()
        except Exception: outcome = "raised"
        print(case.__code__.co_firstlineno, outcome)
)";

class RecordedUpgrade : public TempFolder {
 public:
  // `modules` are further files, by their paths under old/ and new/.
  RecordedUpgrade(const std::string& before, const std::string& after,
                  const std::map<std::string, std::string>& modules = {}) {
    for (const auto& [name, source] : modules) write(name, source);
    for (const auto& [side, source] : {std::pair<std::string, std::string>("old", before), {"new", after}}) {
      write(side + "/shop/__init__.py", source);
      const RunResult result = run_gitapi({"record", "shop", "--output", path("api/" + side)}, options(side));
      EXPECT_EQ(result.exit_code, 0) << result.err;
    }
  }

  std::vector<std::string> outcomes(const std::string& side) const {
    return lines_of(output_of({"python3", "-B", "-c", kRunner}, options(side)));
  }

  std::string report() const {
    return run_gitapi({"impact", "--no-index", "api/old", "api/new", "--code=code"}, {.cwd = path()}).out;
  }

  std::set<int> breaking_lines(const std::string& flag = "--no-pager") const {
    const RunResult result =
        run_gitapi({"impact", "--no-index", "api/old", "api/new", "--code=code", "--format=json", flag},
                   {.cwd = path()});
    std::set<int> lines;
    for (const std::string& place : places_in(nlohmann::json::parse(result.out))) {
      if (place.ends_with("breaking")) lines.insert(std::stoi(place.substr(place.find(':') + 1)));
    }
    return lines;
  }

 private:
  RunOptions options(const std::string& side) const {
    return {.cwd = path(), .env = {{"PYTHONPATH", path(side) + ":" + path("code")}}};
  }
};

std::set<int> lines_that_differ(const std::vector<std::string>& before,
                                const std::vector<std::string>& after) {
  std::set<int> lines;
  for (std::size_t at = 0; at < before.size(); ++at) {
    if (!before[at].ends_with("raised") && before[at] != after.at(at)) lines.insert(std::stoi(before[at]));
  }
  return lines;
}

TEST(RecordedImpact, AgreesWithRunningTheCode) {
  const RecordedUpgrade upgrade(R"(
import abc
from os import getcwd
class Cart(abc.ABC):
    def pay(self): pass
    def total(self): return 1
    @classmethod
    def load(cls): pass
    @property
    def size(self): return 1
    @size.setter
    def size(self, value): pass
def fetch(): pass
def clip(x, /, low=0, high=0): return x
)",
                                R"(
import abc
class Cart(abc.ABC):
    @abc.abstractmethod
    def pay(self): pass
    @property
    def total(self): return 1
    def load(self): pass
    @property
    def size(self): return 1
async def fetch(): pass
def clip(value, /, low=0): return value
)");
  upgrade.write("code/app.py", R"(import shop
class Lazy(shop.Cart): pass
class Paying(shop.Cart):
    def pay(self): pass
def case1(): Lazy()
def case2(): Paying().pay()
def case3(): Paying().total()
def case4(): Paying.load()
def case5(): Paying().load()
def case6(): shop.getcwd()
def case7(): return shop.fetch()
def case8(): shop.fetch.__name__
def case9(): shop.clip(1, 2)
def case10(): shop.clip(1, 2, 3)
def case11(): Paying().size
def case12(): Paying().size = 2
)");
  const std::set<int> broken = lines_that_differ(upgrade.outcomes("old"), upgrade.outcomes("new"));
  EXPECT_EQ(broken.size(), 7);
  EXPECT_EQ(upgrade.breaking_lines(), broken);
}

// A function with some of these parameters, of any kind and in any order, that gives what it was passed.
std::string random_function(std::mt19937& random, int number, bool may_drop) {
  std::vector<std::string> names = {"axis", "seed", "rate", "mask"};
  if (random() % 2 == 0) std::swap(names[random() % 4], names[random() % 4]);
  if (may_drop && random() % 4 == 0) names.erase(names.begin() + static_cast<std::ptrdiff_t>(random() % 4));
  const std::size_t required = random() % 3;
  const std::size_t slash = random() % 8;
  const std::size_t star = random() % 8;
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (at == star) parts.emplace_back("*");
    parts.push_back(names[at] + (at < required ? "" : "=None"));
    if (at == slash && at < star) parts.emplace_back("/");
  }
  return fmt::format("def {}({}): return sorted(pair for pair in locals().items() if pair[1])\n",
                     "function" + std::to_string(number), join(parts, ", "));
}

TEST(RecordedImpact, AdvisesAClassByItsOwnName) {
  const std::string kept = "class Decimal64: pass\nWide = Decimal64\n";
  const RecordedUpgrade upgrade(kept + "Money = Decimal64\n", kept);
  upgrade.write("code/app.py", "import shop\nshop.Money()\n");
  EXPECT_THAT(upgrade.report(), testing::HasSubstr("write shop.Decimal64"));
}

TEST(RecordedImpact, DoesNotMoveAUseToANameThatMeantSomethingElse) {
  const std::string text = "def convert(words): return 'text'\n";
  const RecordedUpgrade upgrade("from . import audio, strings as text\n", "from . import audio, text\n",
                                {{"old/shop/audio.py", "def convert(words): return 'audio'\n"},
                                 {"old/shop/strings.py", text},
                                 {"new/shop/audio.py", ""},
                                 {"new/shop/strings.py", text},
                                 {"new/shop/text.py", text}});
  const std::string program = "import shop\nshop.audio.convert(1)\n";
  upgrade.write("code/app.py", program);
  EXPECT_EQ(upgrade.breaking_lines("--fix"), std::set{2});
  EXPECT_EQ(upgrade.read("code/app.py"), program);
}

TEST(RecordedImpact, OnlySuggestsAGuessedRename) {
  const RecordedUpgrade upgrade(R"(
def archive_user(user_id): pass
def start_encryption(path, key, mode): pass
def wait(timeout_ms=1000): pass
def sleep(delay=None): pass
def grow(image, percent): pass
def split(files): pass
)",
                                R"(
def delete_user(user_id): pass
def start_decryption(path, key, mode): pass
def wait(timeout_s=1): pass
def sleep(delay_ms=None): pass
def grow(image, pixels): pass
def split(num_files): pass
)");
  const std::string program = R"(import shop
shop.archive_user(1)
shop.start_encryption(1, 2, 3)
shop.wait(timeout_ms=500)
shop.sleep(delay=1)
shop.grow(1, percent=200)
shop.split(files=[])
)";
  upgrade.write("code/app.py", program);
  EXPECT_EQ(upgrade.breaking_lines("--fix"), (std::set{2, 3, 4, 5, 6, 7}));
  EXPECT_EQ(upgrade.read("code/app.py"), program);
  EXPECT_THAT(upgrade.report(), testing::HasSubstr("try shop.delete_user"));
  EXPECT_THAT(upgrade.report(), testing::HasSubstr("try pixels= for percent="));
}

struct Unproved {
  std::string name;
  std::map<std::string, std::string> modules;
  std::string program;
};

void PrintTo(const Unproved& one, std::ostream* out) { *out << one.name; }

class WithoutProof : public testing::TestWithParam<Unproved> {};

TEST_P(WithoutProof, NothingIsRewritten) {
  std::map<std::string, std::string> modules;
  for (const auto& [name, source] : GetParam().modules)
    modules[name.substr(0, 4) + "shop/" + name.substr(4) + ".py"] = source;
  const RecordedUpgrade upgrade(modules["old/shop/__init__.py"], modules["new/shop/__init__.py"], modules);
  upgrade.write("code/app.py", GetParam().program);
  EXPECT_THAT(upgrade.breaking_lines("--fix"), testing::Not(testing::IsEmpty()));
  EXPECT_EQ(upgrade.read("code/app.py"), GetParam().program);
}

std::vector<Unproved> unproved_upgrades() {
  const std::string task = "class Task:\n  def run(self, when): pass\n";
  const std::string hook =
      "import warnings\nfrom . import _c\ndef __getattr__(name):\n  if name != 'price': raise "
      "AttributeError(name)\n"
      "  warnings.warn('going', DeprecationWarning)\n  return _c.price\n";
  return {{"AWordAddedToAKeyword",
           {{"old/__init__", "def pay(tax=None): pass"}, {"new/__init__", "def pay(no_tax=None): pass"}},
           "import shop\nshop.pay(tax=True)\n"},
          {"WordsInAnotherOrder",
           {{"old/__init__", "def euro_to_yen(sum): return 2"},
            {"new/__init__", "def yen_to_euro(sum): return 3"}},
           "import shop\nshop.euro_to_yen(1)\n"},
          {"ANamesakeThatStoodBeside",
           {{"old/cash", task},
            {"old/card/__init__", "from ._a import Task"},
            {"old/card/_a", task},
            {"new/card/__init__", "from .kinds import Task"},
            {"new/card/kinds", task}},
           "from shop.cash import Task\n"},
          {"ANameOfAWholeFamily",
           {{"old/sweep", task}, {"old/lock", task}, {"new/sweep", task}, {"new/burn", task}},
           "from shop import lock\nfrom shop.lock import Task\nlock.Task()\n"},
          {"AMoveWithAnotherSignature",
           {{"old/a", "def price(item, rate=1): pass"},
            {"old/b", ""},
            {"new/a", ""},
            {"new/b", "def price(item, rate=2): pass"}},
           "import shop.a\nshop.a.price(1)\n"},
          {"TheSameObjectWithAnotherDefault",
           {{"old/__init__", "from ._c import price as cost"},
            {"old/_c", "def price(item, rate=1): pass"},
            {"new/__init__", "from ._c import price"},
            {"new/_c", "def price(item, rate=2): pass"}},
           "from shop import cost\nimport shop\ncost(1)\nshop.cost(1)\nmap(shop.cost, [])\n"},
          {"AKeywordBesideAnotherDefault",
           {{"old/__init__", "def pay(netSum=0, rate=1): pass"},
            {"new/__init__", "def pay(net_sum=0, rate=2): pass"}},
           "import shop\nshop.pay(netSum=1)\n"},
          {"AModuleThatIsOnlyAnAttribute",
           {{"old/a", "def price(item): pass"},
            {"new/a", ""},
            {"new/__init__", "from . import _b as b"},
            {"new/_b", "def price(item): pass"}},
           "from shop.a import price\n"},
          {"ADeprecatedName",
           {{"old/__init__", "from .core import price"},
            {"old/core", "from ._c import price\n__all__ = ['price']"},
            {"old/_c", "def price(item): pass"},
            {"new/core", hook},
            {"new/_c", "def price(item): pass"}},
           "import shop\nshop.price(1)\n"}};
}

INSTANTIATE_TEST_SUITE_P(Upgrades, WithoutProof, testing::ValuesIn(unproved_upgrades()),
                         testing::PrintToStringParamName());

TEST(RecordedImpact, RewritesAnObjectUnderAnUnlikeName) {
  const std::string source = "def work(x): pass\n";
  const RecordedUpgrade upgrade("from ._core import work as begin\n", "from ._core import work as launch\n",
                                {{"old/shop/_core.py", source}, {"new/shop/_core.py", source}});
  upgrade.write("code/app.py", "import shop\nshop.begin(1)\n");
  upgrade.breaking_lines("--fix");
  EXPECT_EQ(upgrade.read("code/app.py"), "import shop\nshop.launch(1)\n");
}

TEST(RecordedImpact, ReportsAClassThatLacksANewAbstractMember) {
  const std::string base = "import abc\nclass Till:\n    def pay(self): pass\nclass Cart(abc.ABC):\n";
  const RecordedUpgrade upgrade(base + "    pass\n",
                                base + "    @abc.abstractmethod\n    def pay(self): pass\n");
  upgrade.write("code/app.py", R"(import shop
class Lazy(shop.Cart): pass
class Mixed(shop.Till, shop.Cart): pass
class Paying(shop.Cart):
    def pay(self): pass
def case1(): Lazy()
def case2(): shop.Cart()
def case3(): Mixed()
def case4(): Paying()
)");
  EXPECT_EQ(lines_that_differ(upgrade.outcomes("old"), upgrade.outcomes("new")), (std::set{6, 7}));
  EXPECT_EQ(upgrade.breaking_lines(), (std::set{6, 7}));
}

TEST(RecordedImpact, GivesTheComparedFolderNoTag) {
  const RecordedUpgrade upgrade("def pay(): pass\n", "");
  const RunResult result = run_gitapi({"diff", "--no-index", "api/old", "api/new"}, {.cwd = upgrade.path()});
  EXPECT_THAT(result.out, testing::HasSubstr("shop.pay removed\n"));
}

TEST(RecordedImpact, BlamesNoLostBaseOfTheLibraryForAPrivateMember) {
  const std::string body = ":\n    def _check(self): pass\n";
  const RecordedUpgrade upgrade("class Base: pass\nclass Cart(Base)" + body,
                                "class Base: pass\nclass Cart" + body);
  upgrade.write("code/app.py", "import shop\nshop.Cart()._check()\n");
  EXPECT_THAT(upgrade.report(), testing::EndsWith("1 file: 1 place could not be judged\n"));
}

TEST(RecordedImpact, BindsAndFixesRandomCallsAsPythonDoes) {
  constexpr int kFunctions = 60;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases on every run
  std::string before;
  std::string after;
  std::string program = "import shop\n";
  for (int number = 0; number < kFunctions * 20; ++number) {
    if (number < kFunctions) before += random_function(random, number, false);
    if (number < kFunctions) after += random_function(random, number, true);
    std::vector<std::string> arguments(random() % 5);
    for (std::size_t at = 0; at < arguments.size(); ++at) arguments[at] = std::to_string(at + 1);
    for (const std::string name : {"axis", "seed", "rate", "mask"}) {
      if (random() % 3 == 0) arguments.push_back(fmt::format("{0}='{0}'", name));
    }
    program += fmt::format("def case{}(): return shop.function{}({})\n", number, number % kFunctions,
                           join(arguments, ", "));
  }
  const RecordedUpgrade upgrade(before, after);
  upgrade.write("code/app.py", program);
  const std::vector<std::string> wanted = upgrade.outcomes("old");
  const std::set<int> broken = lines_that_differ(wanted, upgrade.outcomes("new"));
  EXPECT_EQ(upgrade.breaking_lines("--fix"), broken);
  const std::set<int> left = lines_that_differ(wanted, upgrade.outcomes("new"));
  EXPECT_LT(left.size(), broken.size());
  EXPECT_EQ(upgrade.breaking_lines(), left);
}

}  // namespace
}  // namespace gitapi::test
