// Puts notes into a changelog that people also edit.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "gitapi/report/notes.h"
#include "report/markdown_escape.h"

namespace gitapi::report {
namespace {

constexpr std::string_view kOpening = "<!-- gitapi-notes ";
constexpr std::string_view kClosing = "<!-- /gitapi-notes -->";
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr auto kNowhere = std::string::npos;

// Tells an edited block from a generated one. Editors change spacing and line ends unasked.
std::string checksum_of(std::string_view text) {
  std::uint32_t sum = 0;
  for (const unsigned char byte : text) {
    if (byte > ' ') sum = sum * 65599 + byte;
  }
  return fmt::format("{:08x}", sum);
}

std::string opening_of(const std::string& previous, const std::string& name) {
  return fmt::format("{}{}..{} ", kOpening, url_path(previous), url_path(name));
}

std::string with_line_end(std::string_view text, std::string_view line_end) {
  const std::vector<std::string_view> lines = split(text, '\n');
  return join({lines.begin(), lines.end()}, line_end);
}

// The start of the first release, after the title, the introduction and any "Unreleased" by hand.
std::size_t first_release_at(std::string_view changelog) {
  const std::size_t start = changelog.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  std::size_t at = start;
  std::size_t previous_at = kNowhere;
  bool in_code = false;
  const auto has_version = [](std::string_view line) {
    return std::ranges::adjacent_find(
               line, [](char a, char b) { return a == '.' && b >= '0' && b <= '9'; }) != line.end();
  };
  for (const std::string_view line : split(changelog.substr(start), '\n')) {
    if (line.starts_with("```")) in_code = !in_code;
    if (!in_code && (line.starts_with(kOpening) || (line.starts_with('#') && has_version(line)))) return at;
    const bool underline = line.starts_with("===") || line.starts_with("---");
    if (!in_code && underline && previous_at != kNowhere) return previous_at;
    previous_at = has_version(line) ? at : kNowhere;
    at += line.size() + 1;
  }
  return changelog.size();
}

// `block` replaces the one that opens at `at`.
void replace_block(std::string& changelog, std::size_t at, std::string_view opening,
                   const std::string& block) {
  const std::size_t body = changelog.find('\n', at);
  const std::size_t closing = changelog.find(kClosing, at);
  if (closing == kNowhere || body > closing || changelog.find(kOpening, body) < closing) {
    throw Error(fmt::format("the earlier notes for this release have lost their last line, {}; put it back",
                            kClosing));
  }
  const std::string recorded = changelog.substr(at + opening.size(), checksum_of("").size());
  if (block.starts_with(std::string(opening) + recorded)) return;  // nothing new, so any edits stay
  if (recorded != checksum_of(std::string_view(changelog).substr(body, closing - body))) {
    throw Error(
        "the earlier notes for this release were edited by hand, and new ones would overwrite that; "
        "move the edits outside the gitapi-notes comments, or remove the block");
  }
  changelog.replace(at, closing + kClosing.size() - at, block);
}

}  // namespace

std::string with_release(std::string changelog, const ReleaseNotes& notes, const std::string& markdown) {
  if (changelog.find('\0') != kNowhere) throw Error("it holds NUL bytes, as UTF-16 does; save it as UTF-8");
  const std::string line_end = changelog.find("\r\n") == kNowhere ? "\n" : "\r\n";
  const std::string opening = opening_of(notes.previous, notes.name);
  const std::string block = with_line_end(
      fmt::format("{}{} -->\n{}\n{}", opening, checksum_of(markdown), markdown, kClosing), line_end);

  // A release takes the place of the notes that were written before it had its tag.
  for (const std::string& earlier : {opening, opening_of(notes.previous, "")}) {
    if (const std::size_t at = changelog.find(earlier); at != kNowhere) {
      replace_block(changelog, at, earlier, block);
      return changelog;
    }
  }
  const std::size_t at = first_release_at(changelog);
  if (at < changelog.size()) return changelog.insert(at, block + line_end + line_end);
  while (!changelog.empty() && !changelog.ends_with(line_end + line_end)) changelog += line_end;
  return changelog + block + line_end;
}

}  // namespace gitapi::report
