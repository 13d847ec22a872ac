// The manual's examples give what they show, and its links lead somewhere.
#include <gmock/gmock.h>

#include <filesystem>

#include "gitapi/model/text.h"
#include "support/test_repo.h"

namespace gitapi::test {
namespace {

// Runs each command of the page's first console block. A commit's id and date differ from those shown.
void expect_example(const std::string& page, const TestRepo& repo) {
  const std::string text = read_file(GITAPI_SOURCE_DIR "/" + page);
  const std::size_t start = text.find("$ gitapi ");
  std::string output;
  for (const std::string& line : lines_of(text.substr(start, text.find("```", start) - start))) {
    if (line.starts_with("$ ")) {
      const std::vector<std::string_view> words = split(line, ' ');
      output = repo.gitapi({words.begin() + 2, words.end()}).out;
    } else if (line != "...") {
      const bool is_commit = line.find_first_not_of("0123456789abcdef") == 11;
      EXPECT_THAT(output, testing::HasSubstr(is_commit ? std::string(last_part(line, ' ')) : line)) << page;
    }
  }
}

TEST(Manual, TheFirstExampleOfTheReadmeRuns) {
  TestRepo repo;
  repo.write("shop/__init__.py", "def price(item, quantity=1, currency='EUR'): ...\n");
  repo.commit("Start");
  repo.branch("cleanup");
  repo.write("shop/__init__.py", "def price(item, quantity=1): ...\n");
  repo.commit("Cleanup");
  expect_example("README.md", repo);
}

bool has_heading(const std::string& text, std::string_view anchor) {
  return std::ranges::any_of(lines_of(text), [&](const std::string& line) {
    if (!line.starts_with('#')) return false;
    std::string title = replaced(lower_case(line.substr(line.find(' ') + 1)), " ", "-");
    std::erase_if(title, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '_'; });
    return title == anchor;
  });
}

TEST(Manual, EveryLinkLeadsToAFileAndAHeading) {
  const std::filesystem::path top = GITAPI_SOURCE_DIR;
  std::vector<std::filesystem::path> pages = {top / "README.md", top / "CHANGELOG.md"};
  for (const auto& entry : std::filesystem::directory_iterator(top / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  for (const std::filesystem::path& page : pages) {
    const std::string text = read_file(page);
    for (auto at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      const std::string link = text.substr(at + 2, text.find(')', at) - at - 2);
      if (link.find_first_of(": ") != std::string::npos || link.find_first_of(".#") == std::string::npos)
        continue;
      const std::string file = link.substr(0, link.find('#'));
      const std::filesystem::path target = file.empty() ? page : page.parent_path() / file;
      const bool is_there = std::filesystem::exists(target) &&
                            (file == link || has_heading(read_file(target), last_part(link, '#')));
      EXPECT_TRUE(is_there) << page << " links to " << link;
    }
  }
}

}  // namespace
}  // namespace gitapi::test
