// One thread at a time follows the commits, since each leads to the next.
// Any thread judges, and the caller's emits, in commit order, through a bounded window.
#include "gitapi/walk/walk.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "walk/discovery.h"

namespace gitapi::walk {
namespace {

constexpr std::size_t kWindow = 256;
constexpr std::size_t kCommitsPerTurn = 128;
constexpr unsigned kMostThreads = 16;

struct Slot {
  std::optional<engine::CommitLayouts> commit;
  std::optional<Entry> entry;
  std::vector<Diagnostic> said_once;
  std::exception_ptr failure;
  bool done = false;
};

class Pipeline {
 public:
  Pipeline(const Walk& walk, engine::Engine& engine)
      : walk_(walk), context_(engine.context()), settings_(engine.settings()), discovery_(engine, walk) {}

  ~Pipeline() { stop(); }

  WalkEnd run() {
    for (unsigned i = 1; i < std::min(thread_count(settings_), kMostThreads); ++i) {
      helpers_.emplace_back([this] { help(); });
    }
    const bool finished = lead();
    stop();
    // What lay beyond the point where the caller stopped is not news to it.
    return {finished ? discovery_.end().cut_off : std::vector<ObjectId>(), discovery_.end().has_api,
            discovery_.visited(), std::move(said_once_), discovery_.end().why_no_api};
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  void stop() {
    {
      const Lock lock(mutex_);
      stopped_ = true;
    }
    changed_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
    helpers_.clear();
  }

  void help() {
    Lock lock(mutex_);
    while (!stopped_) {
      if (!discover(lock) && !judge(lock) && !scout(lock)) changed_.wait(lock);
    }
  }

  // Returns whether the walk ran to its end.
  bool lead() {
    Lock lock(mutex_);
    std::size_t reported = 0;
    while (!discovered_all_ || !window_.empty()) {
      if (!window_.empty() && window_.front().done) {
        if (!emit(lock)) return false;
      } else if (walk_.progress && visited_ >= reported + kCommitsPerTurn) {
        reported = visited_;
        lock.unlock();
        walk_.progress(reported);
        lock.lock();
      } else if (!judge(lock) && !((helpers_.empty() || !window_.empty()) && discover(lock)) &&
                 !scout(lock)) {
        changed_.wait(lock);
      }
    }
    return true;
  }

  bool emit(Lock& lock) {
    bool go_on = true;
    {
      Slot slot = std::move(window_.front());
      window_.pop_front();
      --claimed_;
      if (window_.size() + 1 == kWindow) changed_.notify_all();
      lock.unlock();
      if (slot.failure) std::rethrow_exception(slot.failure);
      for (Diagnostic& notice : slot.said_once) {
        if (std::ranges::count(said_once_, notice.message, &Diagnostic::message) == 0)
          said_once_.push_back(std::move(notice));
      }
      if (slot.entry) go_on = walk_.emit(std::move(*slot.entry));
    }
    lock.lock();
    if (go_on && walk_.wanted && window_.empty()) changed_.notify_all();
    return go_on;
  }

  // The commits still to be judged are expected to give entries as often as the others did.
  bool has_room() const {
    const std::size_t expected = entries_ + (found_ - judged_) * (entries_ + 1) / (judged_ + 1);
    const bool enough = walk_.wanted && expected >= *walk_.wanted;
    return window_.empty() || (window_.size() < kWindow && !enough);
  }

  bool discover(Lock& lock) {
    if (discovering_ || discovered_all_ || !has_room()) return false;
    discovering_ = true;
    lock.unlock();
    Slot slot;
    try {
      slot.commit = discovery_.advance(kCommitsPerTurn);
    } catch (...) {
      slot.failure = std::current_exception();
    }
    lock.lock();
    discovering_ = false;
    discovered_all_ = slot.failure || discovery_.is_done();
    visited_ = discovery_.visited();
    may_scout_ = true;
    if (slot.commit || slot.failure) {
      window_.push_back(std::move(slot));
      ++found_;
    }
    changed_.notify_all();
    return true;
  }

  bool judge(Lock& lock) {
    if (claimed_ == window_.size()) return false;
    Slot& slot = window_[claimed_++];  // a deque keeps it in place while others come and go
    lock.unlock();
    try {
      if (slot.commit) slot.entry = entry_for(*slot.commit, slot.said_once);
    } catch (...) {
      slot.failure = std::current_exception();
    }
    lock.lock();
    slot.done = true;
    ++judged_;
    entries_ += slot.entry.has_value();
    changed_.notify_all();
    return true;
  }

  // With nothing to judge, a thread helps to search. It gives true whenever it has let go of the lock.
  bool scout(Lock& lock) {
    if (!std::exchange(may_scout_, false) || scouting_) return false;
    scouting_ = true;
    lock.unlock();
    const bool found_work = discovery_.scout();
    lock.lock();
    scouting_ = false;
    may_scout_ = may_scout_ || found_work;
    return true;
  }

  std::optional<Entry> entry_for(const engine::CommitLayouts& commit,
                                 std::vector<Diagnostic>& said_once) const {
    std::optional<Review> review =
        review_walked_commit(commit, walk_.commits.first_parent, walk_.focus, context_);
    if (!review) return std::nullopt;
    std::ranges::copy_if(review->diagnostics, std::back_inserter(said_once), &Diagnostic::is_said_once);
    std::erase_if(review->diagnostics, std::mem_fn(&Diagnostic::is_said_once));
    if (review->findings.empty() && review->diagnostics.empty()) return std::nullopt;
    Entry entry{std::move(*review)};
    if (walk_.prepare && !walk_.prepare(entry)) return std::nullopt;
    return entry;
  }

  const Walk& walk_;
  engine::Context& context_;
  const engine::Settings& settings_;
  Discovery discovery_;  // for whichever thread has set `discovering_`
  std::vector<std::thread> helpers_;
  std::vector<Diagnostic> said_once_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Slot> window_;
  std::size_t claimed_ = 0;  // how many at the front of the window some thread has taken
  std::size_t visited_ = 0;
  std::size_t found_ = 0;
  std::size_t judged_ = 0;
  std::size_t entries_ = 0;
  bool discovering_ = false;
  bool scouting_ = false;
  bool may_scout_ = false;
  bool discovered_all_ = false;
  bool stopped_ = false;
};

}  // namespace

WalkEnd run(engine::Engine& engine, const Walk& walk) { return Pipeline(walk, engine).run(); }

}  // namespace gitapi::walk
