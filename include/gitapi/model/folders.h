#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "gitapi/model/object_id.h"

// Any folder or file of a tree, read when it is asked for. Equal ids mean equal content, in every tree.
namespace gitapi {

struct TreeEntry {
  enum class Type { kFile, kSymlink, kFolder, kSubmodule };
  std::string_view name;
  ObjectId id;
  Type type = Type::kFile;

  bool is_folder() const { return type == Type::kFolder; }
};

struct SharedBytes {
  std::shared_ptr<const void> owner;
  std::string_view bytes;
};

struct FolderEntries {
  std::shared_ptr<const void> owner;  // of the names
  std::vector<TreeEntry> entries;     // in git's order, where a folder's name ends in a slash

  const TreeEntry* find(std::string_view name) const;
};

struct Blob : SharedBytes {
  enum class State {
    kRead,
    kAbsent,      // the tree has no such file
    kMissing,     // it has, and this clone lacks the content
    kUnreadable,  // a symbolic link, or past the size limit
  };
  State state = State::kAbsent;

  bool is_read() const { return state == State::kRead; }
};

// Safe to share by threads. Only a damaged repository or a failed fetch throws.
class Folders {
 public:
  virtual ~Folders() = default;
  // The zero id gives an empty folder.
  virtual FolderEntries list(const ObjectId& folder) const = 0;
  // Under `--fetch`, it gets what a partial clone lacks.
  virtual Blob read(const ObjectId& file) const = 0;
  // Says which files will be read, so that `--fetch` gets them in one batch.
  virtual void expect(std::span<const ObjectId> files) const = 0;
};

// One side of a comparison, by paths from its top. It is cheap to copy.
struct WholeTree {
  const Folders* folders = nullptr;
  ObjectId top;

  // The entry's name is borrowed from `path`. The empty path is the top.
  std::optional<TreeEntry> find(std::string_view path) const;
  // Empty where there is no such folder.
  FolderEntries list(std::string_view folder) const;
  Blob read(std::string_view path) const;
};

}  // namespace gitapi
