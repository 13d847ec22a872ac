#include "formats/source/read/thorough.h"

#include <algorithm>
#include <future>

#include "gitapi/model/free_memory.h"

namespace gitapi::formats::source {

SharedSnapshot ThoroughSnapshots::of(const SourceTree& side, const SourceScope& scope) {
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [id, snapshot] : kept_) {
      if (id == side.top->id && std::ranges::includes(packages_, scope.packages)) return snapshot;
    }
  }
  SharedSnapshot snapshot = SnapshotMaker(true).snapshot_of(side, scope.packages, scope.policy);
  constexpr std::size_t kBytesPerModule = std::size_t{64} << 10;  // in the library, which is gone now
  note_freed_memory(snapshot->modules.size() * kBytesPerModule);
  return snapshot;
}

std::pair<SharedSnapshot, SharedSnapshot> ThoroughSnapshots::keep(const SourceTree& before,
                                                                  const SourceTree& after,
                                                                  const SourceScope& scope,
                                                                  bool may_use_thread) {
  std::future<SharedSnapshot> aside = std::async(may_use_thread ? std::launch::async : std::launch::deferred,
                                                 [&] { return of(before, scope); });
  const SharedSnapshot now = of(after, scope);
  const SharedSnapshot old = aside.get();
  const std::lock_guard lock(mutex_);
  packages_.assign(scope.packages.begin(), scope.packages.end());
  kept_ = {{before.top->id, old}, {after.top->id, now}};
  return {old, now};
}

}  // namespace gitapi::formats::source
