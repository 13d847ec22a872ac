// A finding shows the part of a long type or value that changed.
#include <gmock/gmock.h>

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

}  // namespace
}  // namespace gitapi::test
