#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gitapi/engine/settings.h"
#include "gitapi/formats/table.h"
#include "gitapi/tree/source_store.h"

namespace gitapi::engine {

// The source of one tree.
struct SourceSide {
  SourceRoots roots;
  SourceTree tree;
  std::vector<std::string> packages;  // those that are API, sorted
  ObjectId policy_file;

  // Whether a comparison of the two could show anything.
  bool differs_from(const SourceSide& other) const;
};

inline std::string surface_of_package(const std::string& package) {
  return package.substr(0, package.find('.'));
}

// Throws where this clone lacks a file that tells where the side's roots are.
void require_project_files(const git::Repository& repository, const SourceSide& side);

// Decides whether source is read, and finds each tree's. Safe to share by threads.
//
// Where the policy names no packages, source is left alone in a repository that has API files which `record`
// did not write. Such files are called foreign here.
class Sources {
 public:
  Sources(tree::FileStore& store, const Settings& settings);

  // The newest of these commits and HEAD speaks for the repository, unless a tree is imposed.
  void consider(const ObjectId& commit);
  void impose(const ObjectId& tree);
  // Before any side is asked for.
  void pass_over_equal(const ObjectId& before, const ObjectId& after);

  // Whether any tree's source may be read.
  bool may_read();
  bool reads(const tree::Scanned& side);
  // The old side decides, so a change cannot turn off what would judge it.
  bool reads(const tree::Scanned& before, const tree::Scanned& after);
  bool has_foreign_files(const tree::Scanned& side);
  // The API files that describe the package, or one that holds it; null where there are none.
  const FileType* records_of(const tree::Scanned& side, std::string_view package);

  std::shared_ptr<const SourceSide> side(const ObjectId& tree);
  SourceSide side_with(SourceRoots roots) const;
  // What a tree's own policy would have read of it.
  std::vector<std::string> packages_by_own_policy(const tree::Scanned& side);

  const SourceFiling& filing() const { return *reader_.filing; }
  const SourceFormat& format() const { return *reader_.format; }

 private:
  bool is_named() const { return settings_.policy.python.packages.has_value(); }

  tree::FileStore& files_;
  const Settings& settings_;
  formats::Source reader_;
  tree::SourceStore store_;
  std::set<std::string> passed_over_;

  std::mutex deciding_mutex_;
  std::vector<ObjectId> considered_;  // since the last decision
  std::optional<git::Commit> newest_;
  std::optional<bool> newest_is_foreign_;
  bool is_imposed_ = false;
  std::atomic<bool> is_known_off_ = false;  // spares a walk the look at each commit

  std::mutex mutex_;
  BoundedCache<ObjectId, std::shared_ptr<const SourceSide>> sides_;
  BoundedCache<tree::Layout, bool> foreign_;
};

}  // namespace gitapi::engine
