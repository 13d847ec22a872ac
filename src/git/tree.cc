// A raw tree is a run of "<octal mode> <name>\0<20 bytes of id>".
#include <algorithm>
#include <cstring>
#include <limits>

#include "git/library.h"
#include "gitapi/git/objects.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"

namespace gitapi::git {
namespace {

[[noreturn]] void fail_malformed() {
  throw Error("a tree object is corrupt; run 'git fsck', or clone again");
}

TreeEntry::Type type_of(std::string_view digits) {
  unsigned mode = 0;
  for (const char digit : digits) {
    if (digit < '0' || digit > '7') fail_malformed();
    mode = mode << 3 | static_cast<unsigned>(digit - '0');
  }
  switch (mode & 0170000) {
    case 0100000:
      return TreeEntry::Type::kFile;
    case 0040000:
      return TreeEntry::Type::kFolder;
    case 0120000:
      return TreeEntry::Type::kSymlink;
    case 0160000:
      return TreeEntry::Type::kSubmodule;
    default:
      fail_malformed();
  }
}

// git sorts a folder as if its name ended in a slash.
int compare(const TreeEntry& a, const TreeEntry& b) {
  const std::size_t shared = std::min(a.name.size(), b.name.size());
  if (const int order = std::memcmp(a.name.data(), b.name.data(), shared)) return order;
  const auto next = [shared](const TreeEntry& entry) -> int {
    if (shared < entry.name.size()) return static_cast<unsigned char>(entry.name[shared]);
    return entry.type == TreeEntry::Type::kFolder ? '/' : 0;
  };
  return next(a) - next(b);
}

// The size of the whole entries at the start of `bytes`.
std::size_t whole_entries(std::string_view bytes) {
  std::size_t size = 0;
  for (;;) {
    const std::size_t name_end = bytes.find('\0', size);
    if (name_end == std::string_view::npos || bytes.size() - name_end <= ObjectId::kSize) return size;
    size = name_end + 1 + ObjectId::kSize;
  }
}

}  // namespace

std::optional<TreeEntry> TreeCursor::next() {
  if (rest_.empty()) return std::nullopt;
  const std::size_t name_end = rest_.find('\0');
  if (name_end == std::string_view::npos || rest_.size() - name_end <= ObjectId::kSize) fail_malformed();
  constexpr std::string_view kUsualMode = "100644 ";
  const bool is_usual = rest_.starts_with(kUsualMode);
  std::size_t space = is_usual ? kUsualMode.size() - 1 : 0;
  while (space < name_end && rest_[space] != ' ') ++space;
  if (space + 1 >= name_end) fail_malformed();
  const TreeEntry entry{rest_.substr(space + 1, name_end - space - 1),
                        ObjectId::from_raw(rest_.data() + name_end + 1),
                        is_usual ? TreeEntry::Type::kFile : type_of(rest_.substr(0, space))};
  rest_.remove_prefix(name_end + 1 + ObjectId::kSize);
  return entry;
}

std::optional<std::vector<TreeEntry>> KeptTree::advance_to(const Object& next) {
  const std::string_view before = object_.bytes;
  const std::string_view after = next.bytes;
  if (before.size() != after.size() || after.size() > std::numeric_limits<std::uint32_t>::max())
    return std::nullopt;
  std::vector<TreeEntry> changed;
  for (std::size_t at = 0; (at += common_prefix(before.substr(at), after.substr(at))) < after.size();) {
    const auto end = std::ranges::upper_bound(ends_, at);
    if (at + ObjectId::kSize < *end) return std::nullopt;
    changed.push_back(TreeCursor(after.substr(end == ends_.begin() ? 0 : end[-1])).next().value());
    at = *end;
  }
  object_ = next;
  return changed;
}

std::vector<TreeDifference> diff_trees(std::string_view before, std::string_view after) {
  std::vector<TreeDifference> differences;
  for (;;) {
    const std::size_t equal = common_prefix(before, after);
    if (equal == before.size() && equal == after.size()) return differences;
    const std::size_t skipped = whole_entries(before.substr(0, equal));
    before.remove_prefix(skipped);
    after.remove_prefix(skipped);

    TreeCursor old_cursor(before);
    TreeCursor new_cursor(after);
    TreeDifference difference{old_cursor.next(), new_cursor.next()};
    if (difference.before && difference.after) {
      const int order = compare(*difference.before, *difference.after);
      if (order < 0) difference.after.reset();
      if (order > 0) difference.before.reset();
    }
    if (difference.before) before = old_cursor.rest();
    if (difference.after) after = new_cursor.rest();
    const bool only_permissions = difference.before && difference.after &&
                                  difference.before->id == difference.after->id &&
                                  difference.before->type == difference.after->type;
    if (!only_permissions) differences.push_back(difference);
  }
}

ObjectId digest(std::string_view bytes) {
  git_oid oid{};
  check(git_odb_hash(&oid, bytes.data(), bytes.size(), GIT_OBJECT_BLOB), "hash a file");
  return id_of(oid);
}

}  // namespace gitapi::git
