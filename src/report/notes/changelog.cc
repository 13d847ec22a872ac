// Puts notes into a changelog that people also edit.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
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

// Undoes url_path.
std::string tag_in_marker(std::string_view text) {
  std::string tag;
  for (std::size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<unsigned char>(text[at]);
    if (byte == '%' && at + 2 < text.size()) {
      std::from_chars(text.data() + at + 1, text.data() + at + 3, byte, 16);
      at += 2;
    }
    tag += static_cast<char>(byte);
  }
  return tag;
}

bool is_untagged(const std::string& name, const std::vector<Version>& tagged) {
  const std::optional<Version> version = parse_version(name);
  return version &&
         std::ranges::none_of(tagged, [&](const Version& each) { return is_same_release(each, *version); });
}

bool is_pending(const NotesBlock& block, const std::vector<Version>& tagged) {
  return block.name.empty() || (block.is_draft && is_untagged(tag_in_marker(block.name), tagged));
}

// A release also takes the place of the notes that were written before it had its tag.
bool is_replaced_by(const ReleaseNotes& notes, const NotesBlock& block, const std::vector<Version>& tagged) {
  const std::string name = tag_in_marker(block.name);
  if (!name.empty() && name == notes.name) return true;
  const std::optional<Version> version = parse_version(notes.name);
  if (!is_pending(block, tagged)) {
    // The tag may be spelt another way than its draft was.
    const std::optional<Version> drafted = block.is_draft ? parse_version(name) : std::nullopt;
    return drafted && version && is_same_release(*drafted, *version) &&
           tag_in_marker(block.previous) == notes.previous;
  }
  if (tag_in_marker(block.previous) == notes.previous) return true;
  const std::optional<Version> its_start = parse_version(tag_in_marker(block.previous));
  const std::optional<Version> start = parse_version(notes.previous);
  if (!its_start || !start) return notes.name.empty();
  if (family_of(its_start->prefix) != family_of(start->prefix)) return false;
  return !version || (*start < *its_start && *its_start < *version);
}

// Unreleased notes that start later than the earlier ones did would drop what lies between, unless the
// release that they start from has notes of its own.
void require_no_gap(const ReleaseNotes& notes, const NotesBlock& block, const std::vector<NotesBlock>& all) {
  const std::string since = tag_in_marker(block.previous);
  const std::optional<Version> its_start = parse_version(since);
  const std::optional<Version> start = parse_version(notes.previous);
  if (!block.name.empty() || !its_start || !start || !(*its_start < *start)) return;
  if (std::ranges::any_of(all, [&](const NotesBlock& other) {
        return tag_in_marker(other.name) == notes.previous && !other.previous.empty();
      }))
    return;
  throw Error(fmt::format(
      "new notes since {} would drop those since {}; 'git fetch --tags' may get the releases between",
      notes.previous, since));
}

// Takes the block out, with the blank line after it.
void erase_block(std::string& changelog, std::size_t begin, std::size_t end) {
  changelog.erase(begin, changelog.find_first_not_of("\r\n", end) - begin);
}

}  // namespace

ChangelogState state_of(const std::string& changelog, const std::vector<Version>& tagged) {
  ChangelogState state;
  for (const NotesBlock& block : outline_of(changelog).blocks) {
    if (is_pending(block, tagged)) {
      state.pending_since.push_back(tag_in_marker(block.previous));
    } else {
      state.released.push_back(tag_in_marker(block.name));
    }
  }
  return state;
}

std::string with_release(const std::string& changelog, const ReleaseNotes& notes, const std::string& markdown,
                         const std::vector<Version>& tagged) {
  if (changelog.find('\0') != kNowhere) throw Error("it holds NUL bytes, as UTF-16 does; save it as UTF-8");
  const std::vector<NotesBlock> blocks = outline_of(changelog).blocks;
  std::vector<NotesBlock> earlier = blocks;
  std::erase_if(earlier, [&](const NotesBlock& block) { return !is_replaced_by(notes, block, tagged); });
  std::string rest = changelog;
  for (auto block = earlier.rbegin(); block != earlier.rend(); ++block) {
    const std::optional<std::size_t> end = block->end;
    if (!end) {
      throw Error(fmt::format("the earlier notes for this release have lost their last line, {}; put it back",
                              kBlockClosing));
    }
    require_no_gap(notes, *block, blocks);
    erase_block(rest, block->begin, *end);
  }

  NotesPlace place = place_for(notes, rest, tagged);
  if (place.under && place.under->generated)
    throw Error("the notes of another range have this release's heading; remove that block, or its comments");
  const std::string body = place.under ? as_part(markdown, place.under->level) : markdown;
  for (const NotesBlock& block : earlier) {
    const bool is_edited = block.checksum != checksum_of(block.body);
    // Nothing is new, so any edits stay. Under a heading of the user's, only the comment tells the release.
    const bool is_current = earlier.size() == 1 && block.checksum == checksum_of(body);
    if (is_current && (is_edited || block.name == url_path(notes.name))) return changelog;
    if (is_edited) {
      throw Error(
          "the earlier notes for this release were edited by hand, and new ones would overwrite that; "
          "move the edits outside the gitapi-notes comments, or remove the block");
    }
    // Text that was written around a block keeps its place.
    if (earlier.size() == 1 && !place.under && trimmed(block.body).starts_with("## ")) place.at = block.begin;
  }

  const std::string line_end = changelog.find("\r\n") == kNowhere ? "\n" : "\r\n";
  const std::string mark = is_untagged(notes.name, tagged) ? fmt::format(" {}", kDraft) : "";
  const std::string block =
      with_line_end(fmt::format("{}{}..{} {}{} -->\n{}\n{}\n", kBlockOpening, url_path(notes.previous),
                                url_path(notes.name), checksum_of(body), mark, body, kBlockClosing),
                    line_end);
  if (place.at < rest.size()) return rest.insert(place.at, block + line_end);
  while (!rest.empty() && !rest.ends_with(line_end + line_end)) rest += line_end;
  return rest + block;
}

}  // namespace gitapi::report
