#pragma once

#include <set>
#include <string>

#include "formats/source/read/modules.h"

namespace gitapi::formats::source {

// A library that goes from one side to the next, at the price of what differs between them. Not thread-safe,
// and of no use once something has thrown, as a missing blob does.
class MovingLibrary {
 public:
  MovingLibrary(PythonScope policy, bool is_thorough);
  MovingLibrary(const MovingLibrary&) = delete;

  // Gives the modules that differ from the last side's.
  std::set<std::string> move_to(const SourceTree& tree);
  names::Library* operator->() { return &library_; }

 private:
  PythonScope policy_;
  SourceTree tree_;
  names::Library library_;
};

// With the packages above those that come or go. Either side may be null.
std::set<std::string> modules_that_differ(const SourceFolder* before, const SourceFolder* after);

}  // namespace gitapi::formats::source
