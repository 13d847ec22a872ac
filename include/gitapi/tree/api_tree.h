#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "gitapi/tree/surface_files.h"

namespace gitapi::tree {

// One side of a comparison, as one filing sees it: sets of files, some of which are surfaces.
class ApiTree : public TreeView {
 public:
  ApiTree(FileStore& store, const Filing& filing, const Scanned& side);

  SurfaceContents contents_at(const std::string& path) const {
    return index_->contents_in(side_.layout, path);
  }
  // The paths of the sets that differ from another side's.
  std::vector<std::string> differing_from(const ApiTree& other) const;
  // The paths that are `folder` or lie under it.
  std::vector<std::string> paths_below(const std::string& folder) const;
  // One set for several, as SurfaceFiles's constructor describes.
  SurfaceFiles& join(const std::vector<SurfaceFiles*>& parts, const std::vector<SurfaceFiles*>& fallbacks);
  // All that `at` and `join` have given so far.
  const std::deque<SurfaceFiles>& opened() const { return opened_; }
  // Those that are named like an API's are tried first, to spare reading the rest.
  bool any_set(const std::function<bool(SurfaceFiles&)>& test);
  bool has_api();

  std::vector<std::string> paths() const override;
  SurfaceFiles& at(const std::string& path) override;
  std::string surface_name(const std::string& path) override;
  SurfaceFiles* nearest(const FileType& type, const std::string& near, std::string_view name) override;

 private:
  void put_likely_first(std::vector<std::string>& paths) const;
  SurfaceFiles* first_below(const FileType& type, const std::string& folder, std::string_view name);

  FileStore& store_;
  const Filing& filing_;
  Scanned side_;
  std::shared_ptr<const SurfaceIndex> index_;
  std::deque<SurfaceFiles> opened_;
  std::map<std::string, SurfaceFiles*> by_path_;
  std::map<std::tuple<const FileType*, std::string, std::string>, SurfaceFiles*> first_below_;
};

}  // namespace gitapi::tree
