#pragma once

#include <memory>
#include <mutex>

#include "gitapi/model/bounded_cache.h"
#include "gitapi/model/object_id.h"

namespace gitapi::formats::source::packages {

// Values by id. Two threads may make the same one, since neither holds the lock meanwhile.
template <typename Value>
class Remembered {
 public:
  template <typename Make>
  std::shared_ptr<const Value> get(const ObjectId& id, const Make& make) {
    {
      const std::lock_guard lock(mutex_);
      if (const auto* known = cache_.find(id)) return *known;
    }
    auto made = std::make_shared<const Value>(make());
    const std::lock_guard lock(mutex_);
    cache_.insert(id, made, made->weight());
    return made;
  }

 private:
  std::mutex mutex_;
  BoundedCache<ObjectId, std::shared_ptr<const Value>> cache_{1 << 16};
};

}  // namespace gitapi::formats::source::packages
