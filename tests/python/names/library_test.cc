#include <gmock/gmock.h>

#include <fmt/format.h>

#include <random>

#include "modules.h"

namespace gitapi::test {
namespace {

using python::names::read_outline;
using python::names::Reading;
using testing::Contains;

constexpr std::string_view kCart = R"(import os

class Cart:
    """A cart.

    def not_a_method(self):
    """

    def __init__(self):
        self.items = []

    @property
    def total(self):
        return 1

    @total.setter
    def total(self, value):
        pass

if os.name:

    def maybe():
        pass

TEXT = """

def not_a_function():
"""

def pay(sum):

    def inner():
        pass
)";

TEST(Outline, HasTheLinesOfItsDefinitionsHoweverItIsCutOrSaved) {
  for (const Reading reading : {Reading::kWhole, Reading::kInPieces}) {
    for (const char* line_end : {"\n", "\r\n", "\r"}) {
      const auto outline = read_outline(replaced(kCart, "\n", line_end), reading);
      ASSERT_FALSE(outline->error());
      const std::map<std::string, std::optional<int>> lines{
          {"Cart", 3},        {"Cart.__init__", 9},     {"Cart.items", 10},
          {"Cart.total", 13}, {"Cart.not_a_method", 3}, {"maybe", 22},
          {"pay", 30},        {"not_a_function", {}},   {"inner", {}}};
      for (const auto& [name, line] : lines) EXPECT_EQ(outline->line_of(name), line) << name;
    }
  }
}

TEST(Outline, ItsDigestIgnoresWhatNoCallerCanSee) {
  const auto digest_with = [&](std::string_view from, std::string_view to) {
    return read_outline(replaced(kCart, from, to), Reading::kInPieces)->digest();
  };
  const std::uint64_t digest = read_outline(kCart, Reading::kInPieces)->digest();
  EXPECT_EQ(digest_with("return 1", "# why\n        return 2"), digest);
  EXPECT_EQ(digest_with("A cart.", "A basket."), digest);
  EXPECT_EQ(digest_with("items = []", "items = {}"), digest);
  EXPECT_NE(digest_with("self.items", "self.things"), digest);
  EXPECT_NE(digest_with("return 1", "yield 1"), digest);
  EXPECT_NE(digest_with("return 1", "warn('old', DeprecationWarning)"), digest);
  EXPECT_NE(digest_with("@property", "@cached_property"), digest);
}

TEST(Outline, DoesNotDependOnTheVersionThatWasReadBefore) {
  const std::vector<std::string_view> all = split(kCart, '\n');
  std::vector<std::string> lines(all.begin(), all.end());
  python::names::SharedOutline last;
  std::mt19937 random(1);
  int parsed = 0;
  for (int step = 0; step < 400; ++step) {
    std::vector<std::string> edited = lines;
    const auto place = edited.begin() + static_cast<std::ptrdiff_t>(random() % edited.size());
    if (random() % 2 == 0 && edited.size() > 10) {
      edited.erase(place);
    } else {
      edited.emplace(place, all[random() % all.size()]);
    }
    const std::string text = join(edited, "\n");
    const auto reused = read_outline(text, Reading::kInPieces, last.get());
    const auto whole = read_outline(text, Reading::kWhole);
    ASSERT_EQ(reused->error().has_value(), whole->error().has_value()) << text;
    if (whole->error()) continue;
    for (const char* name :
         {"Cart", "Cart.items", "Cart.total", "Cart.not_a_method", "maybe", "pay", "inner"})
      ASSERT_EQ(reused->line_of(name), whole->line_of(name)) << name << text;
    lines = std::move(edited);
    last = reused;
    ++parsed;
  }
  EXPECT_GT(parsed, 100);
}

TEST(Outline, AnErrorHasItsLineInTheWholeFile) {
  const auto outline = read_outline(replaced(kCart, "pay(sum)", "pay(sum sum)"), Reading::kInPieces);
  EXPECT_EQ(outline->error().value_or(Problem()).line, 30);
}

TEST(Library, WhatAnEditDoesNotReachStaysTheSameObject) {
  Modules modules;
  modules.write("shop", "from .base import Base\nclass Cart(Base): pass\nclass Till: pass\n");
  modules.write("shop.base", "class Base:\n  def add(self): pass\n");
  const auto first = modules.library().api_of("shop");
  modules.write("shop.base", "class Base:\n  def add(self): pass\n  def _help(self): pass\n");
  EXPECT_EQ(modules.library().api_of("shop"), first);
  modules.write("shop.base", "class Base:\n  def add(self, item): pass\n");
  const auto second = modules.library().api_of("shop");
  EXPECT_EQ(second->space, first->space);
  EXPECT_NE(second->classes.at(0), first->classes.at(0));
  EXPECT_EQ(second->classes.at(1), first->classes.at(1));
}

TEST(Library, ChainsThatAreTooLongOrDoubleAtEachStepEnd) {
  std::string text = "class C0: pass\nA0 = list[int]\nL0 = ['a']\nn0 = C0\n";
  for (int i = 1; i <= 300; ++i) {
    text += fmt::format("class C{0}(C{1}): pass\nn{0} = n{1}\n", i, i - 1);
    if (i <= 14) text += fmt::format("A{0} = tuple[A{1}, A{1}]\nL{0} = L{1} + L{1}\n", i, i - 1);
  }
  Modules modules;
  modules.write("shop", text + "__all__ = ['C2', 'C300', 'n2', 'n300', 'f'] + L14\ndef f(x: A14): pass\n");
  const auto api = modules.library().api_of("shop");
  std::set<std::string> lines;
  for (const auto& type : api->classes) add_lines(*type, lines);
  EXPECT_THAT(lines, Contains("class shop.C2 < shop.C1 < shop.C0"));
  EXPECT_THAT(lines, Contains("class shop.C300 unknown-base"));
  EXPECT_EQ(api->space->find("n2")->member->facts().origin, "shop.C0");
  EXPECT_NE(api->space->find("n300"), nullptr);
  EXPECT_NE(api->space->find("f"), nullptr);
}

TEST(Library, AliasesOfSomethingUnknownAreOneObject) {
  Modules modules;
  modules.write("shop.other", "");
  modules.write("shop", "from ._compiled import NAN\nnan = NaN = NAN\n");
  const auto api = modules.library().api_of("shop");
  for (const char* name : {"nan", "NaN"})
    EXPECT_EQ(api->space->find(name)->member->facts().origin, "shop.NAN");
}

TEST(Library, ABodyIsEvidenceWhereItIsUniqueAndMoreThanAStub) {
  Modules modules;
  modules.write("shop", R"(LIMIT = 5
def a(x, y):
    """Adds."""
    return a(x) + y
def b(p, q):
    return b(p) + q
def c(x, n=None, m=None):
    if n is None:
        n = LIMIT
    print(m)
    return x * n * (m or 1)
def d():
    raise NotImplementedError
)");
  const auto body = [&](const char* name) {
    return modules.library().body_of("shop", name).value_or(python::BodyEvidence());
  };
  EXPECT_EQ(body("a").digest, body("b").digest);
  EXPECT_THAT(body("b").params, testing::ElementsAre("p", "q"));
  EXPECT_FALSE(body("a").unique);
  EXPECT_TRUE(body("c").unique);
  EXPECT_THAT(body("c").fallbacks, testing::ElementsAre(testing::Pair("n", "5")));
  EXPECT_EQ(body("d").digest, 0);
}

}  // namespace
}  // namespace gitapi::test
