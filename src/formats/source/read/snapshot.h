#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source/read/moving_library.h"

namespace gitapi::formats::source {

using SharedModule = std::shared_ptr<const names::ModuleApi>;

// The modules of one side. It holds no position, and shares with other sides all that is the same.
struct Snapshot {
  std::vector<SharedModule> modules;  // by name

  // Each is null where there is none.
  const names::ModuleApi* module(std::string_view name) const;
  const python::Namespace* defined_class(std::string_view implementation) const;
};

using SharedSnapshot = std::shared_ptr<const Snapshot>;

// A side costs what differs from the last one. Not thread-safe.
class SnapshotMaker {
 public:
  explicit SnapshotMaker(bool is_thorough = false) : is_thorough_(is_thorough) {}

  SharedSnapshot snapshot_of(const SourceTree& tree, std::span<const std::string> packages,
                             const PythonScope& policy);

 private:
  bool is_thorough_;
  std::vector<std::string> packages_;
  std::unique_ptr<MovingLibrary> library_;
};

}  // namespace gitapi::formats::source
