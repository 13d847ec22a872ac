#pragma once

#include "cli/flags/engine_flags.h"
#include "cli/flags/filter_flags.h"
#include "cli/io/output.h"

namespace gitapi::cli {

// What `show` and `diff` share.
struct ComparisonFlags {
  FilterFlags filter;
  OutputFlags output;
  EngineFlags engine;
  bool quiet = false;  // `print` then says only what goes to stderr

  void declare(Flags& flags);
  // Prints the review of two trees, and leaves in it what the filters kept. False where a filter names
  // something that neither side has. `repository` is null outside any.
  bool print(Review& review, engine::Engine& reader, const std::vector<ObjectId>& trees,
             const Arguments& arguments, const git::Repository* repository);
};

}  // namespace gitapi::cli
