#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gitapi/engine/engine.h"
#include "gitapi/git/commit_walk.h"

namespace gitapi::walk {

// One commit of a walk. `text` is the caller's, for output made on a worker thread.
struct Entry {
  Review review;
  std::string text;
};

struct Walk {
  git::WalkOptions commits;  // without `first_parent`, a merge gives only what is merge_only
  // Runs on one thread at a time, for each commit that may change the API. Unset, it takes all.
  std::function<bool(const CommitInfo&)> commit_matters;
  std::optional<engine::Focus> focus;
  // How many entries `emit` is likely to take, so that the walk does not run far beyond them.
  std::optional<std::size_t> wanted;
  // Runs on any thread, for each commit with findings or diagnostics. False drops the entry.
  std::function<bool(Entry&)> prepare;
  // Runs on the calling thread, in commit order. False ends the walk.
  std::function<bool(Entry&&)> emit;
  // Runs on the calling thread now and then, with the number of commits visited.
  std::function<void(std::size_t)> progress;
};

struct WalkEnd {
  std::vector<ObjectId> cut_off;  // commits where a shallow clone ends; they were not judged
  bool has_api = false;           // whether any visited commit held an API file
  std::size_t visited = 0;
  std::vector<Diagnostic> said_once;  // one of each
  std::string why_no_api;             // as in Review
};

// Judges many commits, on all the engine's threads.
WalkEnd run(engine::Engine& engine, const Walk& walk);

}  // namespace gitapi::walk
