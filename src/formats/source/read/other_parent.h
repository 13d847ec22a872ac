#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "formats/source/read/moving_library.h"
#include "formats/source/read/snapshot.h"

namespace gitapi::formats::source {

// Looks up single symbols in the other parents of merges. These lie off a walk's path, often far, and nearly
// always have just what the merge brings. Safe to share by threads.
class OtherParents {
 public:
  // Whether the parent has each of the symbols in the very state that the merge has. Doubt gives false.
  bool has_all(std::span<const std::string> symbols, const SourceTree& parent, const Snapshot& merge,
               const PythonScope& policy);

 private:
  std::mutex mutex_;
  std::unique_ptr<MovingLibrary> library_;
};

}  // namespace gitapi::formats::source
