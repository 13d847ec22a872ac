#pragma once

#include <sys/stat.h>

#include <cstdint>

#include "git/snapshots/held_objects.h"
#include "gitapi/git/snapshot.h"

namespace gitapi::git {

// What lstat said of a file, cut to the 32 bits that the index keeps.
struct FileStamp {
  std::uint32_t size = 0;
  std::uint32_t inode = 0;
  std::uint32_t modified = 0;
  std::uint32_t changed = 0;

  static FileStamp of(const struct stat& status);
  bool operator==(const FileStamp&) const = default;
};

struct IndexedFile {
  FileVersion version;  // of an unmerged file, one of its sides
  bool unmerged = false;
  bool skip_worktree = false;
  bool intent_to_add = false;
  std::optional<FileStamp> stamp;  // where an equal one proves that the file is unchanged
};
using IndexedFiles = std::map<std::string, IndexedFile>;

// The wanted files of the index.
IndexedFiles read_index(const Repository& repository, const WantedPath& wanted);

}  // namespace gitapi::git
