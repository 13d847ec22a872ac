#pragma once

#include "engine/file_store.h"
#include "gitapi/engine/engine.h"

namespace gitapi::engine {

WalkEnd run_walk(const Walk& walk, FileStore& store, const Settings& settings);

}  // namespace gitapi::engine
