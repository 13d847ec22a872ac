#pragma once

#include <vector>

#include "gitapi/gate/check.h"

// A change is judged by the target's policy. What it does to the policy matters in the ways here, and no
// other.
namespace gitapi::gate {

struct PolicyEdit {
  policy::Policy before;
  policy::Policy after;
};

// Nothing where the change leaves the file alone, or leaves one that cannot be read.
std::optional<PolicyEdit> find_policy_edit(git::Repository& repository, const Proposal& proposal, bool fetch,
                                           const Remark& remark);

std::vector<policy::Entry> added_entries(const PolicyEdit& edit);

// Goldens that stay where `record` no longer writes are stale, and must not stand in for the new ones. Gives
// the proposal's tree without them.
ObjectId without_stale_goldens(engine::Engine& engine, const Proposal& proposal, const PolicyEdit& edit,
                               const Remark& remark);

// A package that the change moves, and names the new folder of, would seem removed under the target's policy.
// Gives settings that look there too; nothing where no package is missed.
std::optional<engine::Settings> settings_that_find_moved(engine::Engine& engine, const Proposal& proposal,
                                                         const PolicyEdit& edit);

// Adds a finding for each part of the API that stays, and that the new policy no longer reads.
void add_untracked(engine::Engine& engine, const Proposal& proposal, const PolicyEdit& edit, Review& review);

}  // namespace gitapi::gate
