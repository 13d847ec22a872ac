#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gitapi/model/source_filing.h"
#include "gitapi/model/source_format.h"
#include "gitapi/model/text.h"
#include "gitapi/tree/file_store.h"

namespace gitapi::tree {

// Lays roots into source trees, and parses their files. It remembers both, so a commit costs the
// folders and the files that it changed. Safe to share by threads.
class SourceStore : public SourceReader {
 public:
  // A plain one remembers no folder.
  SourceStore(const FileStore& files, const SourceFiling& filing, const SourceFormat& format, bool plain);

  SourceTree lay_out(const std::vector<SourceRoot>& roots) const;

  SharedFile load(const SourceFile& file, std::string_view name) const override;
  [[noreturn]] void fail_missing(const std::string& path, const ObjectId& id) const override;

 private:
  using Folder = std::shared_ptr<const SourceFolder>;  // null where it has no source
  // That last asked for is the first. A walk needs the two sides of a commit, and now and then another
  // parent's.
  using Versions = std::array<std::pair<ObjectId, SharedFile>, 3>;
  // `name` matters only where the root leaves something out.
  Folder read_folder(const ObjectId& tree, const SourceRoot& root, const std::string& name, int depth) const;
  std::optional<SourceFile> source_file(const TreeEntry& entry) const;

  const FileStore& files_;
  const SourceFiling& filing_;
  const SourceFormat& format_;
  bool plain_;
  mutable std::mutex mutex_;
  mutable BoundedCache<ObjectId, Folder> folders_;
  mutable BoundedCache<std::string, std::shared_ptr<Versions>, TextHash> parsed_;  // by name
};

}  // namespace gitapi::tree
