#include "report/notes/outline.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi::report {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

// 0 for a line that is no heading.
std::size_t heading_level(std::string_view line, std::string_view next) {
  if (line.starts_with('#')) return std::min(line.find_first_not_of('#'), line.size());
  if (line.size() > 2 && line.starts_with("<h") && line[2] >= '1' && line[2] <= '6')
    return static_cast<std::size_t>(line[2] - '0');
  if (!line.empty() && !line.starts_with("- ") && next.size() >= 3) {
    if (next.find_first_not_of('=') == std::string_view::npos) return 1;
    if (next.find_first_not_of('-') == std::string_view::npos) return 2;
  }
  return line.starts_with("**") ? kBoldLevel : 0;
}

std::string without_addresses(std::string_view heading) {
  std::string text;
  for (auto at = heading.find("]("); at != std::string_view::npos; at = heading.find("](")) {
    text += heading.substr(0, at + 1);
    heading.remove_prefix(std::min(heading.find(')', at), heading.size()));
  }
  return text += heading;
}

NotesBlock block_from(std::string_view line, std::size_t begin) {
  const std::vector<std::string_view> words = split(line.substr(kBlockOpening.size()), ' ');
  const std::string_view range = words.front();
  const std::size_t dots = std::min(range.find(".."), range.size());
  return {.previous = range.substr(0, dots),
          .name = range.substr(std::min(dots + 2, range.size())),
          .checksum = words.size() > 1 ? words[1] : "",
          .is_draft = words.size() > 2 && words[2] == kDraft,
          .begin = begin};
}

}  // namespace

ChangelogOutline outline_of(std::string_view changelog) {
  const std::size_t start = changelog.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  const std::vector<std::string_view> lines = split(changelog.substr(start), '\n');
  ChangelogOutline outline;
  bool in_code = false;
  bool in_comment = false;
  bool in_block = false;
  bool block_has_heading = false;
  std::size_t body = 0;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const auto offset = static_cast<std::size_t>(lines[at].data() - changelog.data());
    const std::string_view line = trimmed(lines[at]);
    if (!in_code && (in_comment || line.starts_with("<!--"))) {
      const bool was_in_comment = in_comment;
      in_comment = line.find("-->") == std::string_view::npos;
      if (was_in_comment && !line.starts_with(kBlockOpening)) continue;
    }
    if (line.starts_with("```") || line.starts_with("~~~")) in_code = !in_code;
    if (in_code) continue;
    if (line.starts_with(kBlockOpening)) {
      outline.blocks.push_back(block_from(line, offset));
      body = offset + lines[at].size();
      in_block = true;
      block_has_heading = false;
    } else if (const auto closing = lines[at].find(kBlockClosing);
               in_block && closing != std::string_view::npos) {
      outline.blocks.back().body = changelog.substr(body, offset + closing - body);
      outline.blocks.back().end = offset + closing + kBlockClosing.size();
      in_block = false;
    } else if (const std::size_t level =
                   heading_level(line, at + 1 < lines.size() ? trimmed(lines[at + 1]) : "")) {
      const bool opens_block = in_block && !block_has_heading;
      if (opens_block || !in_block || level <= outline.headings.back().level) {
        outline.headings.push_back(
            {opens_block ? outline.blocks.back().begin : offset, level, without_addresses(line), in_block});
      }
      block_has_heading = true;
    }
  }
  return outline;
}

}  // namespace gitapi::report
