#pragma once

#include "gitapi/engine/settings.h"
#include "gitapi/engine/sources.h"
#include "gitapi/tree/file_store.h"

namespace gitapi::engine {

// What all the comparisons of one engine share, on any thread.
struct Context {
  Context(git::Repository& given_repository, Settings given);

  git::Repository& repository;
  Settings settings;
  tree::FileStore store;
  Sources sources;
};

}  // namespace gitapi::engine
