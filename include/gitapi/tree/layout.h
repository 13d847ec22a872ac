#pragma once

#include <atomic>
#include <bitset>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "gitapi/git/repository.h"
#include "gitapi/model/bounded_cache.h"
#include "gitapi/model/filing.h"

namespace gitapi::tree {

// A file that may be part of a surface which is not a whole folder.
struct LayoutFile {
  std::string name;
  ObjectId id;
  git::TreeEntry::Type type = git::TreeEntry::Type::kFile;
  bool operator==(const LayoutFile&) const = default;
};

// The part of a tree that leads to possible API files. Equal subtrees share their nodes.
struct LayoutNode {
  ObjectId tree;                // only where it may be a surface
  bool may_be_surface = false;  // the whole folder, whose files are then not listed
  std::vector<LayoutFile> files;
  std::vector<std::pair<std::string, std::shared_ptr<const LayoutNode>>> children;
  bool leads_to_files = false;  // it lists some, or a folder below it does
};
using Layout = std::shared_ptr<const LayoutNode>;  // null where there is no such file

// One side of a comparison. A default one is empty.
struct Scanned {
  ObjectId tree;
  Layout layout;
};

// Whether the two have the same possible API files, and whether they have them in the same folders.
bool same_files(const Layout& a, const Layout& b);
bool same_folders(const Layout& a, const Layout& b);

// Whether the two have possible API files at the same paths.
bool same_paths(const Layout& a, const Layout& b);

std::string path_in(std::string_view folder, std::string_view name);

// The layouts of the trees that were read lately, which several scanners may share.
struct LayoutMemory {
  LayoutMemory();
  std::mutex mutex;
  BoundedCache<ObjectId, Layout> layouts;
};

inline bool is_file(const git::TreeEntry& entry) {
  return entry.type == git::TreeEntry::Type::kFile || entry.type == git::TreeEntry::Type::kSymlink;
}

// Finds layouts, and remembers them by subtree, so a commit costs only the trees that it changed.
// Not thread-safe, except where it says so.
class LayoutScanner {
 public:
  LayoutScanner(const git::Repository& repository, std::span<const Filing* const> filings,
                std::shared_ptr<LayoutMemory> memory = std::make_shared<LayoutMemory>());

  // Descends into every folder.
  Layout scan(const ObjectId& tree) { return scan(tree, 0, &top_); }
  // The same, while a second thread searches from the other end.
  Layout scan_with_help(const ObjectId& tree);
  // Only remembers what it finds. One thread may call this while another scans.
  void scan_aside(const ObjectId& tree) { scan(tree, 0, &aside_); }
  std::size_t trees_read() const { return trees_read_; }

  // Descends only toward the watched folders, which reads a tenth as many trees.
  Layout scan_watched(const ObjectId& tree) { return scan_along(tree, *watched_); }
  void watch(const std::set<std::string>& paths);

 private:
  struct Way {
    bool is_watched = false;
    std::map<std::string, Way, std::less<>> onward;
    BoundedCache<ObjectId, Layout> memo{4096};
  };

  // The version of a folder that was read last.
  struct Folder {
    git::KeptTree tree;
    Layout layout;
    std::map<std::string, Folder, std::less<>> below;

    static Folder* child_of(Folder* folder, std::string_view name);
  };

  std::optional<Layout> remembered(const ObjectId& tree);
  // `folder` is null on a helper's thread.
  Layout scan(const ObjectId& tree, int depth, Folder* folder);
  Layout scan_child(const git::TreeEntry& entry, int depth, Folder* parent);
  Layout read(const ObjectId& tree, int depth, bool takes_any_file, Folder* folder);
  std::optional<Layout> read_changes(const ObjectId& tree, const git::Object& object, int depth,
                                     Folder& folder);
  void add_file(const git::TreeEntry& entry, bool takes_any_file, LayoutNode& node) const;
  void scan_backwards(const ObjectId& tree, int depth, const std::stop_token& stop);
  Layout scan_along(const ObjectId& tree, Way& way);

  const git::Repository& repository_;
  std::vector<std::pair<std::string_view, const Filing*>> endings_;
  std::bitset<256> last_letters_;  // of those, which rule out nearly every file at once
  std::vector<std::string_view> claimed_folders_;
  Folder top_;
  Folder aside_;
  std::shared_ptr<LayoutMemory> memory_;
  std::atomic<std::size_t> trees_read_ = 0;
  std::unique_ptr<Way> watched_;
};

}  // namespace gitapi::tree
