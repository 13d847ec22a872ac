#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gitapi/tree/file_store.h"
#include "gitapi/tree/surface_index.h"

namespace gitapi::tree {

// One version of a set of files, read as far as it is asked for. Not thread-safe.
class SurfaceFiles : public FileSet {
 public:
  SurfaceFiles(FileStore& store, const Filing& filing, const ObjectId& top, std::string path,
               SurfaceContents contents)
      : store_(store), filing_(filing), top_(top), path_(std::move(path)), contents_(std::move(contents)) {}

  // Several folders as one, under the first one's path. A file of `fallbacks` gives way to another of its
  // name.
  SurfaceFiles(const std::vector<SurfaceFiles*>& parts, const std::vector<SurfaceFiles*>& fallbacks);

  bool is_joined() const { return !homes_.empty(); }
  const Filing& filing() const { return filing_; }
  // Its possible API files, sorted by name.
  const std::vector<git::TreeEntry>& entries();
  const git::TreeEntry* entry(std::string_view name);
  bool has_blob(const ObjectId& id);
  // Those that differ from another version's.
  std::vector<git::TreeDifference> changes_since(SurfaceFiles& before);

  // Null where the blob is absent.
  const ApiFile* load(const git::TreeEntry& entry);
  // That of its first API file, or null. Where no content can be seen, names decide whether it exists.
  const FileType* type();
  // Whether this file alone would make the set exist.
  bool counts(const git::TreeEntry& entry) { return counts(entry, load(entry)); }

  // Takes a file out of all that this set answers. `versions` tell which names it may hold.
  void leave_out(std::string_view name, const std::vector<const ApiFile*>& versions);
  // A new file that names nothing, such as an empty one, may be any file that has gone.
  void note_unreadable_arrival(const ApiFile& file);
  // The unreadable files that were looked up by name, though they had not been left out.
  const std::map<std::string_view, const ApiFile*>& missed() const { return missed_; }

  const std::string& path() const override { return path_; }
  std::string path_of(std::string_view file_name) const override;
  WholeTree tree() const override { return {&store_, top_}; }
  bool exists() override;
  std::vector<std::string_view> file_names() override;
  LoadedFile find(std::string_view file_name, const FileType& type) override;
  std::vector<LoadedFile> files(const FileType& type, bool (*wanted)(std::string_view)) override;
  std::vector<LoadedFile> misnamed(const FileType& type) override;
  SharedBytes bytes(std::string_view file_name) override;
  bool may_hide(std::string_view name, const FileType& type) override;

 private:
  bool is_folder() const { return filing_.by_folder() != nullptr && !is_joined(); }
  std::string_view tree_bytes();
  bool is_candidate(const git::TreeEntry& entry) const;
  bool counts(const git::TreeEntry& entry, const ApiFile* file) const;
  const ApiFile& require(const git::TreeEntry& entry);
  bool is_misnamed(const git::TreeEntry& entry, const FileType& type);
  std::vector<std::string> misnamed_in_folder(const FileType& type);

  FileStore& store_;
  const Filing& filing_;
  ObjectId top_;
  std::string path_;
  SurfaceContents contents_;
  std::optional<git::Object> tree_;
  std::optional<std::vector<git::TreeEntry>> entries_;
  std::vector<ObjectId> blobs_;                            // sorted, once asked for
  std::map<std::string, std::string, std::less<>> homes_;  // of a joined set: each file's path
  std::vector<SharedFile> loaded_;                         // kept alive for what borrows from them
  std::optional<const FileType*> type_;
  bool exists_ = false;
  std::set<std::string_view> left_out_;
  std::vector<const ApiFile*> left_out_versions_;
  bool has_nameless_arrival_ = false;
  std::map<std::string_view, const ApiFile*> missed_;
};

inline std::string_view name_of(const git::TreeDifference& file) {
  return (file.after ? file.after : file.before)->name;
}

}  // namespace gitapi::tree
