#pragma once

#include <thread>
#include <vector>

#include "gitapi/tree/pairs.h"

namespace gitapi::tree {

// While one comparison is judged, a second thread loads the files that it is likely to ask for. That
// only warms the store: a wrong guess or a failure here changes no result.
class Preloader {
 public:
  Preloader(FileStore& store, const std::vector<const SurfacePair*>& pairs);

 private:
  std::jthread thread_;
};

}  // namespace gitapi::tree
