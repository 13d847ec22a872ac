// A finding shows the part of a long type or value that changed, and one edit is one entry.
#include <gmock/gmock.h>

#include <algorithm>

#include "support/compare.h"

namespace gitapi::test {
namespace {

std::string values_shown(const std::string& before, const std::string& after) {
  const std::string head = "from typing import Literal\n";
  const Review review = compare({{"shop/__init__.py", head + before}}, {{"shop/__init__.py", head + after}});
  return review.findings.at(0).before.get().value() + " => " + review.findings.at(0).after.get().value();
}

constexpr std::string_view kCities =
    "'Amsterdam', 'Barcelona', 'Copenhagen', 'Dublin', 'Edinburgh', 'Florence', 'Geneva'";

TEST(PythonValues, AShortTypeIsShownWhole) {
  EXPECT_EQ(values_shown("def f() -> list[int]: ...", "def f() -> None | list[int]: ..."),
            "list[int] => list[int] | None");
}

TEST(PythonValues, ALongUnionShowsWhatDiffers) {
  const std::string start = "def f() -> list[Literal[" + std::string(kCities);
  EXPECT_EQ(values_shown(start + "]]: ...", start + ", 'Oslo']]: ..."),
            "list[Literal['Amsterdam'] | ...] => list[Literal['Amsterdam', 'Oslo'] | ...]");
}

TEST(PythonValues, SoDoesALongConstant) {
  const std::string start = "CITIES = (" + std::string(kCities);
  EXPECT_EQ(values_shown(start + ", ('a, b', 1))", start + ")"), "(('a, b', 1), ...) => (...)");
}

Review compare_sources(const std::string& before, const std::string& after) {
  return compare({{"shop/__init__.py", before}}, {{"shop/__init__.py", after}});
}

// Too many for a golden, which has their digest.
std::string many_items(std::string_view ending) {
  std::string items;
  for (int i = 0; i < 150; ++i) items += std::to_string(i).append(ending) + ", ";
  return items;
}

TEST(PythonValues, SoDoesALargeTable) {
  const std::string start = "CODES = frozenset([" + many_items("");
  EXPECT_EQ(compare_sources(start + "404])", start + "410, 418])").findings.at(0).headline,
            "shop.CODES has other items: 404 -> 410, 418");
}

TEST(PythonValues, ALargeDictMayGainEntries) {
  const std::string start = "CODES = {" + many_items(": None");
  EXPECT_THAT(lines_of(compare_sources(start + "}", start + "404: None}")),
              testing::ElementsAre("compatible constant.changed shop.CODES"));
}

// Each finding that leads a group, with the number of its other members.
std::vector<std::string> entries_of(const std::string& before, const std::string& after) {
  const Review review = compare_sources(before, after);
  std::vector<std::string> entries;
  for (const Finding& finding : review.findings) {
    if (!finding.part_of.empty()) continue;
    const auto members = std::ranges::count(review.findings, finding.fingerprint, &Finding::part_of);
    entries.push_back(finding.symbol + " +" + std::to_string(members));
  }
  return entries;
}

TEST(PythonEntries, ARenumberingIsOneAndOtherNumbersAreApart) {
  EXPECT_THAT(entries_of("AT_KEY = 1\nAT_NAME = 2\nRETRIES = 3", "AT_KEY = 2\nAT_NAME = 3\nRETRIES = 5"),
              testing::UnorderedElementsAre("shop.AT_KEY +1", "shop.RETRIES +0"));
}

TEST(PythonEntries, AConstantLeadsTheNamesThatFollowIt) {
  const std::string user = "\nclass Parser:\n  words = WORDS";
  EXPECT_THAT(entries_of("WORDS = ('a',)" + user, "WORDS = ('b',)" + user),
              testing::ElementsAre("shop.WORDS +1"));
}

TEST(PythonEntries, AParametersTypeAndDefaultAreOne) {
  EXPECT_THAT(entries_of("def f(size: float = 1.5): ...", "def f(size: int = 1): ..."),
              testing::ElementsAre("shop.f +1"));
}

TEST(PythonEntries, AUnionThatGainsAClassIsOneWhereverItStands) {
  const std::string classes = "class Text: pass\nclass Image: pass\n";
  EXPECT_THAT(entries_of(classes + "def one() -> Text: ...\ndef some() -> list[Text]: ...",
                         classes + "def one() -> Text | Image: ...\ndef some() -> list[Text | Image]: ..."),
              testing::ElementsAre("shop.one +1"));
}

TEST(PythonEntries, UnrelatedNamesThatLoseNoneAreApart) {
  EXPECT_THAT(entries_of("def f(a: int | None): ...\ndef g(a: int | None, b: str | None): ...",
                         "def f(a: int): ...\ndef g(a: int, b: str): ..."),
              testing::UnorderedElementsAre("shop.f +1", "shop.g +0"));
}

TEST(PythonValues, AnInheritedTypeIsShownWithItsArguments) {
  const std::string base =
      "from typing import Generic, TypeVar\nT = TypeVar('T')\n"
      "class _Box(Generic[T]):\n  def get(self) -> T: ...\nclass Tin(_Box[int]):\n";
  EXPECT_EQ(values_shown(base + "  pass", base + "  def get(self) -> str: ..."), "int => str");
}

TEST(PythonEntries, AClassAndItsAsynchronousTwinAreOne) {
  const auto classes = [](const std::string& plain, const std::string& awaited) {
    return "class Cart:\n  def add(self, x: " + plain +
           "): ...\nclass AsyncCart:\n  def add(self, x: " + awaited + "): ...";
  };
  EXPECT_THAT(entries_of(classes("float", "object"), classes("int", "str")),
              testing::ElementsAre(testing::EndsWith("Cart.add +1")));
}

TEST(PythonEntries, AListThatOnlyTakesMoreDoesNotStandForAResult) {
  const std::string classes = "class Text: pass\nclass Image: pass\n";
  EXPECT_THAT(entries_of(classes + "def add(x: list[Text]): ...\ndef get() -> Text: ...",
                         classes + "def add(x: list[Text | Image]): ...\ndef get() -> Text | Image: ..."),
              testing::UnorderedElementsAre("shop.add +0", "shop.get +0"));
}

TEST(PythonEntries, SoAreTheOptionsThatBecomeNoneTogether) {
  EXPECT_THAT(entries_of("def f(a=1, b=2, c=3): ...", "def f(a=None, b=None, c=4): ..."),
              testing::UnorderedElementsAre("shop.f +1", "shop.f +0"));
}

}  // namespace
}  // namespace gitapi::test
