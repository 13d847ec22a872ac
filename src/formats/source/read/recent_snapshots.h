#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "formats/source/read/snapshot.h"
#include "gitapi/model/source_format.h"

namespace gitapi::formats::source {

// The snapshots of a walk. Its threads ask for neighbouring commits, not quite in order, and one that has
// fallen behind must not drag the library back. Safe to share by threads.
class RecentSnapshots {
 public:
  // Comparisons begin in about the order of their commits. Of the threads that wait for the library, that
  // with the lowest number goes first.
  std::uint64_t next_number() { return ++numbers_; }
  SharedSnapshot of(const SourceTree& tree, const SourceScope& scope, std::uint64_t number);
  // Their files differ only in what no snapshot holds.
  void note_alike(const SourceTree& before, const SourceTree& after, const SourceScope& scope);

 private:
  using Cell =
      std::shared_ptr<SharedSnapshot>;  // trees that are alike share one; it is empty until it is made
  struct Recent {
    ObjectId id;
    std::vector<std::string> packages;
    Cell cell;
  };
  Cell& cell_of(const SourceTree& tree, const SourceScope& scope);

  std::atomic<std::uint64_t> numbers_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Recent> recent_;
  std::set<std::uint64_t> waiting_;
  bool is_making_ = false;
  SnapshotMaker maker_;  // for the thread that has set that
};

}  // namespace gitapi::formats::source
