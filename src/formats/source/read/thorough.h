#pragma once

#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "formats/source/read/snapshot.h"
#include "gitapi/model/source_format.h"

namespace gitapi::formats::source {

// Snapshots with private names and guessed types, as models need them. Each is resolved from nothing, which
// is most of what `impact` spends on a large library. Safe to share by threads.
class ThoroughSnapshots {
 public:
  // One that was kept, or else a new one.
  SharedSnapshot of(const SourceTree& side, const SourceScope& scope);
  // The two sides of a comparison. They are kept in the place of the last two.
  std::pair<SharedSnapshot, SharedSnapshot> keep(const SourceTree& before, const SourceTree& after,
                                                 const SourceScope& scope, bool may_use_thread);

 private:
  std::mutex mutex_;
  std::vector<std::string> packages_;
  std::vector<std::pair<ObjectId, SharedSnapshot>> kept_;
};

}  // namespace gitapi::formats::source
