#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "gitapi/model/folders.h"
#include "gitapi/record/packages.h"

namespace gitapi::record {

// Nothing where the file cannot be read, or is too large.
std::optional<std::string> bytes_of(const std::filesystem::path& file);

// A working tree as it is on disk, which need be in no repository. An id stands for a path. It follows links,
// as `import` does, and lists ignored files, since a compiled module usually is one.
class DiskFolders : public Folders {
 public:
  explicit DiskFolders(const Checkout& checkout);

  WholeTree tree() const { return {this, top_}; }

  FolderEntries list(const ObjectId& folder) const override;
  Blob read(const ObjectId& file) const override;
  void expect(std::span<const ObjectId> /*files*/) const override {}

 private:
  ObjectId id_for(const std::filesystem::path& path) const;

  const Checkout& checkout_;
  mutable std::mutex mutex_;
  mutable std::map<ObjectId, std::filesystem::path> paths_;
  mutable std::map<ObjectId, FolderEntries> listed_;
  ObjectId top_;
};

}  // namespace gitapi::record
