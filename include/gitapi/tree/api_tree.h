#pragma once

#include <deque>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "gitapi/tree/file_group.h"

namespace gitapi::tree {

// One side of a comparison, as one filing sees it: groups of files, some of which are surfaces.
class ApiTree : public TreeView {
 public:
  ApiTree(FileStore& store, const Filing& filing, const Scanned& side, const Scope& scope);

  const Groups& groups() const { return groups_; }
  const GroupContents& contents_at(const std::string& path) const;
  // The paths that are `folder` or lie under it.
  std::vector<std::string> paths_below(const std::string& folder) const;
  // One group for several, as FileGroup's constructor describes.
  FileGroup& join(const std::vector<FileGroup*>& parts, const std::vector<FileGroup*>& fallbacks);
  // All that `at` and `join` have given so far.
  const std::deque<FileGroup>& opened() const { return opened_; }
  bool has_api();

  std::vector<std::string> paths() const override;
  FileGroup& at(const std::string& path) override;
  std::string surface_name(const std::string& path) override;
  FileGroup* nearest(const FileType& type, const std::string& near, std::string_view name) override;

 private:
  FileGroup* first_below(const FileType& type, const std::string& folder, std::string_view name);

  FileStore& store_;
  const Filing& filing_;
  ObjectId top_;
  Groups groups_;
  std::deque<FileGroup> opened_;
  std::map<std::string, FileGroup*> by_path_;
  std::map<std::string, std::string> backwards_;  // each path with its last name first, once asked for
  std::map<std::tuple<const FileType*, std::string, std::string>, FileGroup*> first_below_;
};

}  // namespace gitapi::tree
