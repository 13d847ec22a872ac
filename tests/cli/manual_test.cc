// The manual's links lead somewhere.
#include <gmock/gmock.h>

#include <filesystem>

#include "gitapi/model/text.h"
#include "support/process.h"

namespace gitapi::test {
namespace {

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
