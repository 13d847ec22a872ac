// Puts notes into a changelog that people also edit.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/version.h"
#include "gitapi/report/notes.h"
#include "report/markdown/escape.h"
#include "report/notes/placement.h"

namespace gitapi::report {
namespace {

constexpr auto kNowhere = std::string::npos;

// Tells an edited block from a generated one. Editors change spacing and line ends unasked.
std::string checksum_of(std::string_view text) {
  std::uint32_t sum = 0;
  for (const unsigned char byte : text) {
    if (byte > ' ') sum = sum * 65599 + byte;
  }
  return fmt::format("{:08x}", sum);
}

std::string with_line_end(std::string_view text, std::string_view line_end) {
  const std::vector<std::string_view> lines = split(text, '\n');
  return join({lines.begin(), lines.end()}, line_end);
}

// The notes as one part of a release that has its heading already.
std::string as_part(std::string_view markdown, std::size_t release_level) {
  const std::string hashes(release_level == kBoldLevel ? 3 : std::min<std::size_t>(release_level + 1, 5),
                           '#');
  return hashes + " API changes" +
         replaced(markdown.substr(markdown.find('\n')), "\n### ", "\n" + hashes + "# ");
}

// A release also takes the place of the notes that were written before it had its tag.
bool is_replaced_by(const ReleaseNotes& notes, const NotesBlock& block) {
  if (!block.name.empty()) return block.name == url_path(notes.name);
  if (block.previous == url_path(notes.previous)) return true;
  const std::optional<Version> its_start = parse_version(block.previous);
  const std::optional<Version> start = parse_version(url_path(notes.previous));
  if (!its_start || !start) return notes.name.empty();
  if (family_of(its_start->prefix) != family_of(start->prefix)) return false;
  const std::optional<Version> version = parse_version(notes.name);
  return !version || (*start < *its_start && *its_start < *version);
}

// Takes the block out, with the blank line after it.
void erase_block(std::string& changelog, std::size_t begin, std::size_t end) {
  changelog.erase(begin, changelog.find_first_not_of("\r\n", end) - begin);
}

}  // namespace

std::string with_release(const std::string& changelog, const ReleaseNotes& notes, const std::string& markdown,
                         const std::vector<Version>& tagged) {
  if (changelog.find('\0') != kNowhere) throw Error("it holds NUL bytes, as UTF-16 does; save it as UTF-8");
  std::vector<NotesBlock> earlier = outline_of(changelog).blocks;
  std::erase_if(earlier, [&](const NotesBlock& block) { return !is_replaced_by(notes, block); });
  std::string rest = changelog;
  for (auto block = earlier.rbegin(); block != earlier.rend(); ++block) {
    const std::optional<std::size_t> end = block->end;
    if (!end) {
      throw Error(fmt::format("the earlier notes for this release have lost their last line, {}; put it back",
                              kBlockClosing));
    }
    erase_block(rest, block->begin, *end);
  }

  NotesPlace place = place_for(notes, rest, tagged);
  if (place.under && place.under->generated)
    throw Error("the notes of another range have this release's heading; remove that block, or its comments");
  const std::string body = place.under ? as_part(markdown, place.under->level) : markdown;
  for (const NotesBlock& block : earlier) {
    const bool is_current = earlier.size() == 1 && block.checksum == checksum_of(body);
    if (is_current) return changelog;  // nothing is new, so any edits stay
    if (block.checksum != checksum_of(block.body)) {
      throw Error(
          "the earlier notes for this release were edited by hand, and new ones would overwrite that; "
          "move the edits outside the gitapi-notes comments, or remove the block");
    }
    // Text that was written around a block keeps its place.
    if (earlier.size() == 1 && !place.under && trimmed(block.body).starts_with("## ")) place.at = block.begin;
  }

  const std::string line_end = changelog.find("\r\n") == kNowhere ? "\n" : "\r\n";
  const std::string block =
      with_line_end(fmt::format("{}{}..{} {} -->\n{}\n{}\n", kBlockOpening, url_path(notes.previous),
                                url_path(notes.name), checksum_of(body), body, kBlockClosing),
                    line_end);
  if (place.at < rest.size()) return rest.insert(place.at, block + line_end);
  while (!rest.empty() && !rest.ends_with(line_end + line_end)) rest += line_end;
  return rest + block;
}

}  // namespace gitapi::report
