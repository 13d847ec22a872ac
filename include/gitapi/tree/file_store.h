#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "gitapi/git/repository.h"
#include "gitapi/model/api_format.h"
#include "gitapi/model/bounded_cache.h"
#include "gitapi/tree/surface_index.h"

namespace gitapi::tree {

// The files of one version of a folder that define something which belongs under another file name.
struct Misnamed {
  git::Object tree;
  std::vector<std::string> file_names;  // sorted
};

// What stands for a file whose content is not read.
SharedFile linked_file();
SharedFile oversized_file(std::size_t size);

// Reads and parses blobs, and remembers them by id. Safe to share by threads.
class FileStore : public Folders {
 public:
  struct Options {
    Scope scope;
    bool plain = false;  // parse every file whole, and search every folder anew
    bool fetch = false;  // get what is read through Folders, where a partial clone lacks it
  };
  FileStore(const git::Repository& repository, Formats formats, const Options& options);

  const git::Repository& repository() const { return repository_; }
  const Formats& formats() const { return formats_; }
  const std::vector<const Filing*>& filings() const { return filings_; }

  // It remembers what this store's other scanners have read.
  LayoutScanner scanner() const { return {repository_, filings_, layouts_}; }
  std::shared_ptr<const SurfaceIndex> index_of(const Layout& layout, const Filing& filing) {
    return indexes_.of(layout, filing);
  }

  // Null where the blob is absent.
  SharedFile load(const Filing& filing, const git::TreeEntry& entry);
  // The files that are loaded already, and null for the rest, at the price of one lock.
  std::vector<SharedFile> loaded(const Filing& filing, const std::vector<git::TreeEntry>& entries);
  // The one symbol that the file can define, where that shows without parsing. Empty if it is parsed already.
  std::string sole_symbol(const Filing& filing, const git::TreeEntry& entry);
  git::Object blob(const ObjectId& id);
  git::Object tree(const ObjectId& id);

  FolderEntries list(const ObjectId& folder) const override;
  Blob read(const ObjectId& file) const override;
  void expect(std::span<const ObjectId> files) const override;

  // The last version of a folder that was searched, from which the next is derived.
  std::shared_ptr<const Misnamed> recent_misnamed(const std::string& key);
  void keep_misnamed(const std::string& key, std::shared_ptr<const Misnamed> misnamed);

 private:
  // The same bytes, such as none, can be a file of two filings.
  struct Key {
    ObjectId id;
    const Filing* filing = nullptr;
    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const { return std::hash<ObjectId>()(key.id); }
  };
  SharedFile parse(const Filing& filing, std::string_view bytes) const;

  const git::Repository& repository_;
  Formats formats_;
  std::vector<const Filing*> filings_;
  bool plain_;
  bool fetches_;
  mutable std::mutex fetch_mutex_;
  std::shared_ptr<LayoutMemory> layouts_ = std::make_shared<LayoutMemory>();
  SurfaceIndexes indexes_;
  std::mutex mutex_;
  BoundedCache<Key, SharedFile, KeyHash> files_;
  BoundedCache<Key, std::string, KeyHash> sole_symbols_;
  BoundedCache<ObjectId, git::Object> objects_;
  BoundedCache<std::string, std::shared_ptr<const Misnamed>> misnamed_;
};

}  // namespace gitapi::tree
