#include "formats/source/read/recent_snapshots.h"

#include <algorithm>
#include <exception>

namespace gitapi::formats::source {

RecentSnapshots::Cell& RecentSnapshots::cell_of(const SourceTree& tree, const SourceScope& scope) {
  constexpr std::size_t kMostRecent = 64;
  for (Recent& each : recent_) {
    if (each.id == tree.top->id && std::ranges::equal(each.packages, scope.packages)) return each.cell;
  }
  if (recent_.size() == kMostRecent) recent_.pop_back();
  recent_.push_front(
      {tree.top->id, {scope.packages.begin(), scope.packages.end()}, std::make_shared<SharedSnapshot>()});
  return recent_.front().cell;
}

SharedSnapshot RecentSnapshots::of(const SourceTree& tree, const SourceScope& scope, std::uint64_t number) {
  std::unique_lock lock(mutex_);
  const Cell cell = cell_of(tree, scope);
  if (*cell != nullptr) return *cell;
  waiting_.insert(number);
  // The thread that this one waits for often wants the same.
  changed_.wait(lock, [&] { return *cell != nullptr || (!is_making_ && *waiting_.begin() == number); });
  waiting_.erase(number);
  std::exception_ptr failure;
  if (*cell == nullptr) {
    is_making_ = true;
    lock.unlock();
    SharedSnapshot made;
    try {
      made = maker_.snapshot_of(tree, scope.packages, scope.policy);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    is_making_ = false;
    if (!failure) *cell = std::move(made);
  }
  changed_.notify_all();
  if (failure) std::rethrow_exception(failure);
  return *cell;
}

void RecentSnapshots::note_alike(const SourceTree& before, const SourceTree& after,
                                 const SourceScope& scope) {
  const std::lock_guard lock(mutex_);
  const Cell old = cell_of(before, scope);
  const Cell now = cell_of(after, scope);
  if (*now == nullptr) *now = *old;
  if (*old == nullptr) *old = *now;
  cell_of(before, scope) = now;
}

}  // namespace gitapi::formats::source
