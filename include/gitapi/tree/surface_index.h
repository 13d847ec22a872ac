#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "gitapi/tree/layout.h"
#include "gitapi/tree/scope.h"

// Sorts a layout's files into the sets that may be surfaces.
namespace gitapi::tree {

// A whole folder, or some files under their whole paths. A default one holds nothing.
struct SurfaceContents {
  ObjectId folder;
  std::vector<LayoutFile> files;  // sorted
  bool operator==(const SurfaceContents&) const = default;
};

// It holds no ids, so it serves every layout that has the same paths.
struct SurfaceIndex {
  SurfaceIndex(const Layout& layout, const Filing& filing, const Scope& scope);

  // `path` is that of a FileSet.
  SurfaceContents contents_in(const Layout& layout, const std::string& path) const;

  std::map<std::string, std::vector<std::string>> files;  // by set; a folder's are not listed
  std::map<std::string, std::string> by_ending;           // each set's path, with its last name first
};

// Keeps the last few indexes, since most commits add no file and delete none. Safe to share by threads.
class SurfaceIndexes {
 public:
  SurfaceIndexes(const Scope& scope, bool plain) : scope_(scope), plain_(plain) {}

  std::shared_ptr<const SurfaceIndex> of(const Layout& layout, const Filing& filing);

 private:
  Scope scope_;
  bool plain_;
  std::mutex mutex_;
  std::map<const Filing*, std::deque<std::pair<Layout, std::shared_ptr<const SurfaceIndex>>>> recent_;
};

// The paths of the sets that may differ. It costs only the folders that do.
std::set<std::string> sets_that_differ(const Layout& before, const Layout& after, const Filing& filing);

// Throws where a pinned pattern covers no folder with a possible API file in any of the layouts.
void require_match(const std::string& pin, const std::vector<Layout>& layouts);

}  // namespace gitapi::tree
