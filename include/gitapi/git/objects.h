#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "gitapi/model/folders.h"
#include "gitapi/model/object_id.h"

namespace gitapi::git {

// An object's bytes, which live as long as any copy of this.
using Object = SharedBytes;

// What a walk needs of a commit.
struct Commit {
  ObjectId id;
  ObjectId tree;
  std::vector<ObjectId> parents;
  std::int64_t time = 0;  // the committer's
  bool cut_off = false;   // a shallow clone ends here: `parents` are listed but absent
};

using gitapi::TreeEntry;

// Reads a raw tree in git's order, without allocating. A malformed tree throws Error.
class TreeCursor {
 public:
  explicit TreeCursor(std::string_view bytes) : rest_(bytes) {}
  std::optional<TreeEntry> next();
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

// A raw tree, kept to be compared with its next version. Most versions have the same names as the last.
class KeptTree {
 public:
  // Reads the whole tree, and gives each entry to `visit`.
  template <typename Visit>
  static KeptTree read(Object object, const Visit& visit) {
    KeptTree kept;
    TreeCursor cursor(object.bytes);
    while (const std::optional<TreeEntry> entry = cursor.next()) {
      visit(*entry);
      kept.ends_.push_back(static_cast<std::uint32_t>(object.bytes.size() - cursor.rest().size()));
    }
    kept.object_ = std::move(object);
    return kept;
  }

  // Where `next` differs in nothing but ids, keeps it instead, and gives its entries that have another id.
  std::optional<std::vector<TreeEntry>> advance_to(const Object& next);

 private:
  Object object_;
  std::vector<std::uint32_t> ends_;  // of its entries
};

// One name in two trees. A file and a folder of the same name are two differences.
struct TreeDifference {
  std::optional<TreeEntry> before;
  std::optional<TreeEntry> after;
};

// The entries that differ, in git's order. Runs of equal bytes are skipped without decoding names.
std::vector<TreeDifference> diff_trees(std::string_view before, std::string_view after);

// An id for any bytes, as hard to forge as an object's.
ObjectId digest(std::string_view bytes);

}  // namespace gitapi::git
