#pragma once

#include <thread>
#include <vector>

#include "engine/folder_pairs.h"

namespace gitapi::engine {

// While one comparison is judged, a second thread loads the files that it is likely to ask for. That
// only warms the store: a wrong guess or a failure here changes no result.
class Preloader {
 public:
  Preloader(FileStore& store, const std::vector<FolderPair>& pairs);

 private:
  std::jthread thread_;
};

}  // namespace gitapi::engine
