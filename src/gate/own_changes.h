#pragma once

#include "gitapi/engine/engine.h"
#include "gitapi/gate/proposal.h"

namespace gitapi::gate {

// What the proposal itself does to the API: what differs from any of its bases, less what came with
// another base. Findings have the fingerprints that `show` gives them.
Review own_changes(engine::Engine& engine, const Proposal& proposal);

// Adds those that the review lacks, and restores its order and its groups.
void add_findings(Review& review, Review further);

// Drops what the target has done too since the bases, as after a squash or a cherry-pick, since merging
// would not do that to it again. Gives the number of findings dropped.
std::size_t drop_landed(engine::Engine& engine, const Proposal& proposal, Review& review);

}  // namespace gitapi::gate
