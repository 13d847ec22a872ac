// Runs the programs in programs/ against the upgrade in upgrade.cc. In those files:
//   = name         starts a case, whose first file is app.py
//   --- path       starts another file
//   +++ path       starts what --fix makes of a file; in fixes.txt, any other file has to stay as it is
//   @@@ path       starts a file of the case's own library, where "- " and "+ " mark the lines of one version
//   code  ## what  is a line that is reported with that severity, or as unjudged; no other may be
// In fixes.txt, a mark says that the line still breaks after --fix.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "gitapi/model/text.h"
#include "upgrade.h"

namespace gitapi::test {
namespace {

struct CodeCase {
  std::string name;
  std::map<std::string, std::string> files;
  std::map<std::string, std::string> fixed;
  std::map<std::string, std::string> library;
  std::vector<std::string> places;
};

std::vector<CodeCase> read_code_cases(const std::string& subject) {
  std::vector<CodeCase> cases;
  std::string path;
  bool is_fixed = false;
  for (const std::string& line : lines_of(read_file(PROGRAMS_FOLDER "/" + subject + ".txt"))) {
    if (line.starts_with("= ")) {
      cases.push_back({replaced(line.substr(2), " ", "_")});
      path = "code/app.py";
      is_fixed = false;
    } else if (line.starts_with("--- ") || line.starts_with("+++ ")) {
      path = "code/" + line.substr(4);
      is_fixed = line[0] == '+';
      (is_fixed ? cases.back().fixed : cases.back().files)[path];
    } else if (line.starts_with("@@@ ")) {
      path = line.substr(4);
      for (const char* side : {"old/", "new/"}) cases.back().library[side + path];
    } else if (!path.starts_with("code/")) {
      const bool is_marked = line.starts_with("- ") || line.starts_with("+ ");
      if (!line.starts_with("+ "))
        cases.back().library["old/" + path] += line.substr(is_marked ? 2 : 0) + '\n';
      if (!line.starts_with("- "))
        cases.back().library["new/" + path] += line.substr(is_marked ? 2 : 0) + '\n';
    } else if (!line.empty()) {
      std::string& text = (is_fixed ? cases.back().fixed : cases.back().files)[path];
      const std::size_t mark = line.find("  ## ");
      text += line.substr(0, mark) + '\n';
      if (mark == std::string::npos) continue;
      for (const std::string_view what : split(std::string_view(line).substr(mark + 5), ' '))
        cases.back().places.push_back(fmt::format("{}:{} {}", path, std::ranges::count(text, '\n'), what));
    }
  }
  for (CodeCase& one : cases) std::ranges::sort(one.places);
  return cases;
}

void PrintTo(const CodeCase& one, std::ostream* out) { *out << one.name; }
std::string case_name(const testing::TestParamInfo<CodeCase>& info) { return info.param.name; }

class WithCode : public testing::TestWithParam<CodeCase> {
 protected:
  WithCode() : upgrade_(GetParam().library) {
    for (const auto& [path, text] : GetParam().files) upgrade_.write(path, text);
  }
  Upgrade upgrade_;
};

using Uses = WithCode;
TEST_P(Uses, AreReported) { EXPECT_EQ(upgrade_.places(), GetParam().places); }

class Fixes : public WithCode {};
TEST_P(Fixes, AreMadeOnce) {
  for (const char* run : {"first run", "second run"}) {
    const RunResult result = upgrade_.impact({"--fix"});
    EXPECT_EQ(result.err, "") << run;
    for (const auto& [path, text] : GetParam().files) {
      const auto fixed = GetParam().fixed.find(path);
      EXPECT_EQ(upgrade_.read(path), fixed == GetParam().fixed.end() ? text : fixed->second) << run;
    }
    EXPECT_EQ(result.exit_code, GetParam().places.empty() ? 0 : 1) << run << "\n" << result.out;
  }
}

INSTANTIATE_TEST_SUITE_P(Names, Uses, testing::ValuesIn(read_code_cases("names")), case_name);
INSTANTIATE_TEST_SUITE_P(Calls, Uses, testing::ValuesIn(read_code_cases("calls")), case_name);
INSTANTIATE_TEST_SUITE_P(Classes, Uses, testing::ValuesIn(read_code_cases("classes")), case_name);
INSTANTIATE_TEST_SUITE_P(Values, Uses, testing::ValuesIn(read_code_cases("values")), case_name);
INSTANTIATE_TEST_SUITE_P(Code, Fixes, testing::ValuesIn(read_code_cases("fixes")), case_name);

}  // namespace
}  // namespace gitapi::test
