#pragma once

#include "gitapi/engine/engine.h"

namespace gitapi::engine {

// As Engine::list, for those who need only the symbols, their subjects and their surfaces. It spares reading
// the source beside API files, which tells none of that.
Listing list_names(Engine& engine, const ObjectId& tree);

}  // namespace gitapi::engine
