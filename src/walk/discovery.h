#pragma once

#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gitapi/engine/commit_review.h"
#include "gitapi/engine/fetch.h"
#include "gitapi/tree/surface_index.h"
#include "gitapi/walk/walk.h"

namespace gitapi::walk {

// Walks commits, and yields those whose source or possible API files differ from their parents'.
//
// It searches every changed folder of every commit. Asked to sample, it follows the known API folders once
// that has grown costly, and searches only one commit in a few thousand, and each where a known folder comes
// or goes.
class Discovery {
 public:
  Discovery(engine::Engine& engine, const Walk& walk);

  // Visits at most `most` commits, and stops at the first that is worth judging.
  std::optional<engine::CommitLayouts> advance(std::size_t most);
  // Searches a few of the commits that `advance` will reach last, and says whether there were any. One
  // thread may call this while another advances.
  bool scout();
  bool is_done() const { return exhausted_ && ahead_.empty(); }
  std::size_t visited() const { return visited_; }
  const WalkEnd& end() const { return end_; }

 private:
  struct Unsorted {
    const Filing* filing;
    std::string path;
    tree::SurfaceContents contents;
  };
  bool may_sample() const {
    return settings_.sample && !settings_.plain && !has_lone_files_ && !reads_source_;
  }
  bool is_sampling() const;
  std::size_t commits_to_read() const;
  void read_ahead();
  tree::Layout search(const ObjectId& tree);
  void note_source(const tree::Scanned& side);
  bool is_same(const tree::Scanned& commit, const tree::Scanned& parent);
  void watch_new_folders();
  std::optional<engine::CommitLayouts> visit(const git::WalkStep& step);

  tree::FileStore& store_;
  engine::Sources& sources_;
  const engine::Settings& settings_;
  bool first_parent_;
  std::size_t exact_commits_;
  const std::function<bool(const CommitInfo&)>& commit_matters_;
  git::CommitWalk commits_;
  engine::WalkFetcher fetcher_;
  tree::LayoutScanner scanner_;
  std::deque<git::WalkStep> ahead_;
  std::mutex unsearched_mutex_;
  std::deque<ObjectId> unsearched_;  // the trees of the first of those
  std::exception_ptr failure_;       // met while reading ahead, and raised when the walk gets there
  bool exhausted_ = false;
  std::size_t visited_ = 0;
  tree::Scanned searched_;
  std::vector<Unsorted> unsorted_;  // not yet known to be API folders or not
  std::set<std::string> api_folders_;
  bool has_lone_files_ = false;  // surfaces that are not folders, which cannot be watched
  bool reads_source_ = false;
  WalkEnd end_;
};

}  // namespace gitapi::walk
