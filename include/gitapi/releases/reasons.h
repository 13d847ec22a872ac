#pragma once

#include "gitapi/engine/engine.h"

namespace gitapi::releases {

// Gives each finding the reason with which it was accepted. Entries are pruned once they are spent, so those
// of the review's head count beside the engine's own.
void add_reasons(engine::Engine& engine, Review& review);

}  // namespace gitapi::releases
