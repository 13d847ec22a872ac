#pragma once

#include <memory>
#include <vector>

#include "gitapi/engine/context.h"
#include "gitapi/git/commit_walk.h"

// For `--fetch`. Only content tells an API file, so every absent blob that may be one is fetched.
namespace gitapi::engine {

void fetch_for_trees(Context& context, const std::vector<ObjectId>& trees);
// Without any source.
void fetch_api_files(tree::FileStore& store, const tree::Scanned& side);

// Fetches for the commits of a walk in growing batches, so that one which stops early has fetched little.
class WalkFetcher {
 public:
  WalkFetcher(Context& context, const git::WalkOptions& walk);
  ~WalkFetcher();

  // Call it for each commit of the walk, before that commit's files are read.
  void step();

 private:
  struct State;
  std::unique_ptr<State> state_;  // null where there is nothing to fetch
};

}  // namespace gitapi::engine
