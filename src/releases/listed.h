#pragma once

#include "gitapi/engine/engine.h"
#include "gitapi/releases/background.h"

namespace gitapi::releases {

// The part of a background that the two trees' listings tell.
Background listed_background(engine::Engine& engine, const Review& review, const ObjectId& before,
                             const ObjectId& after, bool with_members);

}  // namespace gitapi::releases
