#pragma once

#include "gitapi/engine/engine.h"
#include "gitapi/gate/proposal.h"

namespace gitapi::gate {

// The target may have made stable what the change breaks, under the same name or a new one. Merging would
// then break stable API, so those findings get the target's stability.
void follow_graduations(engine::Engine& engine, const Proposal& proposal, Review& review);

}  // namespace gitapi::gate
