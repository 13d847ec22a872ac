#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source/read/modules.h"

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

// Goes from one side to the next, at the price of what differs between them. Not thread-safe.
class SnapshotMaker {
 public:
  explicit SnapshotMaker(bool is_thorough = false) : is_thorough_(is_thorough) {}

  SharedSnapshot snapshot_of(const SourceTree& tree, std::span<const std::string> packages,
                             const PythonScope& policy);

 private:
  struct Recent {
    ObjectId id;
    std::vector<std::string> packages;
    SharedSnapshot snapshot;
  };

  void move_to(const SourceTree& tree, std::span<const std::string> packages);
  SharedSnapshot collect();

  bool is_thorough_;
  PythonScope policy_;
  SourceTree tree_;
  std::vector<std::string> packages_;
  std::unique_ptr<names::Library> library_;
  std::vector<std::string> sorted_;  // the modules that the library has opened
  std::deque<Recent> recent_;
};

}  // namespace gitapi::formats::source
