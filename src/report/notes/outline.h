#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The headings and the generated blocks of a changelog.
namespace gitapi::report {

inline constexpr std::string_view kBlockOpening = "<!-- gitapi-notes ";
inline constexpr std::string_view kBlockClosing = "<!-- /gitapi-notes -->";
inline constexpr std::string_view kDraft = "draft";

// "<!-- gitapi-notes PREVIOUS..NAME CHECKSUM -->", the notes, and the closing comment. The word kDraft
// follows the checksum where NAME was no tag yet.
struct NotesBlock {
  std::string_view previous;
  std::string_view name;
  std::string_view checksum;
  std::string_view body;
  bool is_draft = false;
  std::size_t begin = 0;
  std::optional<std::size_t> end;  // nothing where the closing comment is lost
};

// The level of a line that opens in bold, which some changelogs have in place of a heading.
inline constexpr std::size_t kBoldLevel = 7;

struct ChangelogHeading {
  std::size_t begin = 0;  // of its block, where it opens one
  std::size_t level = 0;
  std::string text;  // without the addresses of its links
  bool generated = false;
};

struct ChangelogOutline {
  std::vector<NotesBlock> blocks;
  std::vector<ChangelogHeading> headings;  // without the parts of a block
};

// The result points into the changelog.
ChangelogOutline outline_of(std::string_view changelog);

}  // namespace gitapi::report
