#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_file.h"
#include "gitapi/model/folders.h"

// Source as its language finds it: every root of one side, laid into one tree under the name that it is
// imported by. So a file's name, such as "flask/app.py", stays the same wherever the root moves.
namespace gitapi {

struct SourceFile {
  std::string name;  // its last part
  ObjectId id;       // zero where only its name tells something
  TreeEntry::Type type = TreeEntry::Type::kFile;
  std::string path;  // set only where it does not lie in its folder's path; see SourceTree::path_of
};

// Immutable, and shared by the sides that have the same. It lists only what the filing holds.
struct SourceFolder {
  struct Child {
    std::string name;
    std::shared_ptr<const SourceFolder> folder;  // never null or empty
    std::string path;                            // as in SourceFile
  };
  ObjectId id;                    // equal ids mean equal names and content, all the way down
  std::size_t size = 0;           // how many files it has, at any depth
  std::vector<SourceFile> files;  // by name, as are the next
  std::vector<Child> folders;

  // By a name below this folder, with slashes. Null where there is none.
  const SourceFile* file(std::string_view name) const;
  const SourceFolder* folder(std::string_view name) const;
};

// Reads and parses source, and remembers the last versions of each file. Safe to share by threads.
class SourceReader {
 public:
  virtual ~SourceReader() = default;
  // What the format's `read` gave. A link or an oversized file gives one with an error and no type. Null
  // where this clone lacks the blob.
  virtual SharedFile load(const SourceFile& file, std::string_view name) const = 0;
  [[noreturn]] virtual void fail_missing(const std::string& path, const ObjectId& id) const = 0;
};

// One side. A copy may be kept for as long as the format lives.
struct SourceTree {
  std::shared_ptr<const SourceFolder> top;  // never null; it also has the packages that are no surface
  const SourceReader* reader = nullptr;

  // Where the file or folder of this name lies in the repository.
  std::string path_of(std::string_view name) const;
  // Null where there is no file of this name. One that this clone lacks throws Error.
  SharedFile load(std::string_view name) const;
};

// One name whose content differs. A side that has no such file is null.
struct SourceDifference {
  std::string name;
  const SourceFile* before = nullptr;
  const SourceFile* after = nullptr;
};

// It skips the folders that are equal. Either may be null.
std::vector<SourceDifference> differences_between(const SourceFolder* before, const SourceFolder* after);

}  // namespace gitapi
