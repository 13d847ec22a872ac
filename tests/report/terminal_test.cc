#include "gitapi/report/terminal.h"

#include <gtest/gtest.h>

namespace gitapi::report {
namespace {

TEST(Columns, AreThoseOfATerminal) {
  EXPECT_EQ(columns_of(paint("name", Ink::kRed, true)), 4U);
  EXPECT_EQ(columns_of("\u540d\u524d"), 4U);
  EXPECT_EQ(columns_of("e\u0301"), 1U);
}

TEST(Wrapping, BreaksALongNameAfterADotAndKeepsTheIndent) {
  EXPECT_EQ(wrap("  risky  ", "lib.layers.Dense.call: gone", 9, 20),
            "  risky  lib.layers.\n         Dense.call:\n         gone\n");
  EXPECT_EQ(wrap("    ", "see lib.Net(...).fit(x)", 4, 20), "    see lib.\n    Net(...).fit(x)\n");
  EXPECT_EQ(wrap("    ", "see also lib.layers.Dense", 4, 20), "    see also\n    lib.layers.Dense\n");
}

TEST(Wrapping, MovesAWordThatTheTerminalWouldCut) {
  EXPECT_EQ(wrap("  breaking  ", "a_very_long_one gone", 12, 20),
            "  breaking\n     a_very_long_one\n            gone\n");
}

}  // namespace
}  // namespace gitapi::report
