// Reads examples/*.txt. An example opens with "= its name". A line "@@ shop.cart" starts a module, and
// "@@ shop.cart i" its stub; the first is "shop". A line that starts with ">" must be among those that
// describe the result, and no line may start with the name after a "!".
#include <gmock/gmock.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <random>

#include "modules.h"

namespace gitapi::test {
namespace {

struct Example {
  std::string name;
  std::map<std::string, std::string> files;
  std::vector<std::string> expected;
  std::vector<std::string> absent;
};

void PrintTo(const Example& example, std::ostream* out) { *out << example.name; }

std::vector<Example> all_examples() {
  std::set<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(GITAPI_SOURCE_DIR) /
                                                               "tests/python/names/examples"))
    paths.insert(entry.path());
  std::vector<Example> examples;
  for (const std::filesystem::path& path : paths) {
    std::ifstream in(path);
    std::string file;
    for (std::string line; std::getline(in, line);) {
      if (line.starts_with("= ")) {
        std::string name = path.stem().string() + lower_case(line.substr(1));
        std::ranges::replace_if(
            name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
        examples.push_back({name});
        file = "shop";
      } else if (line.starts_with("@@ ")) {
        examples.back().files[file = line.substr(3)];
      } else if (line.starts_with("> ") || line.starts_with("! ")) {
        (line[0] == '>' ? examples.back().expected : examples.back().absent).push_back(line.substr(2));
      } else {
        examples.back().files[file] += line + "\n";
      }
    }
  }
  return examples;
}

std::set<std::string> lines_afresh(const std::map<std::string, std::string>& files, bool thorough = false) {
  Modules modules(true, thorough);
  for (const auto& [file, text] : files) modules.write(file, text);
  return modules.lines();
}

std::string_view symbol_in(std::string_view line) {
  if (line.starts_with("class ") || line.starts_with("module ")) return line.substr(0, line.find(' ', 7));
  return line.substr(0, line.find_first_of(" :("));
}

class Examples : public testing::TestWithParam<Example> {};

TEST_P(Examples, Holds) {
  const Example& example = GetParam();
  const std::set<std::string> lines = lines_afresh(example.files, example.name.starts_with("thorough"));
  const auto line_about = [&](std::string_view symbol) {
    const auto found = std::ranges::find(lines, symbol, symbol_in);
    return found != lines.end() ? *found : "";
  };
  ASSERT_FALSE(example.expected.empty());
  for (const std::string& line : example.expected) EXPECT_EQ(line_about(symbol_in(line)), line);
  for (const std::string& symbol : example.absent) EXPECT_EQ(line_about(symbol), "");
}

INSTANTIATE_TEST_SUITE_P(Names, Examples, testing::ValuesIn(all_examples()),
                         [](const auto& item) { return item.param.name; });

std::string edited(const std::string& text, std::mt19937& random) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) lines.emplace_back(line);
  if (lines.empty()) return text;
  std::string& line = lines[random() % lines.size()];
  switch (random() % 3) {
    case 0:
      std::swap(line, lines[random() % lines.size()]);
      break;
    case 1:
      line = "\n" + line;
      break;
    default:
      line.clear();
  }
  return join(lines, "\n");
}

// The examples share their module and class names, so going from one to the next is a large edit too.
TEST(Library, AfterAnyEditsItAnswersAsAFreshOneDoes) {
  std::mt19937 random(7);
  Modules modules;
  std::map<std::string, std::string> files;
  const auto write = [&](const std::string& file, const std::string& text) {
    modules.write(file, files[file] = text);
  };
  for (const Example& example : all_examples()) {
    for (auto& [file, text] : files) write(file, "");
    for (const auto& [file, text] : example.files) write(file, text);
    ASSERT_EQ(modules.lines(), lines_afresh(files)) << example.name;
    for (int round = 0; round < 4; ++round) {
      const auto& [file, text] =
          *std::next(example.files.begin(), static_cast<std::ptrdiff_t>(random() % example.files.size()));
      write(file, edited(round % 2 == 0 ? text : files[file], random));
      ASSERT_EQ(modules.lines(), lines_afresh(files)) << example.name << "\n" << files[file];
    }
  }
}

}  // namespace
}  // namespace gitapi::test
