#pragma once

#include <span>
#include <string>
#include <vector>

#include "gitapi/gate/check.h"
#include "gitapi/policy/editing.h"

// The life of an [[accept]] entry, from the break that it is written for to the release that spends it.
namespace gitapi::gate {

// One for each finding that fails the review's verdict, and that `policy` does not accept yet.
std::vector<policy::NewEntry> entries_to_add(Review review, const policy::Policy& policy,
                                             std::span<const SpentEntry> spent, const std::string& reason);

struct EntryState {
  enum class Stage {
    kWaiting,     // its change has not been made
    kUnreleased,  // HEAD has the change, and no release has
    kSpent,       // a release has it
    kStanding,    // a pattern, which is about changes to come as well
  };
  policy::Entry entry;
  Stage stage = Stage::kWaiting;
  std::string release;   // that spent it
  std::string headline;  // of the finding that it accepts, where there is one
};

// Of every entry of the engine's policy, in the order of the file.
std::vector<EntryState> states_of_entries(engine::Engine& engine, const ObjectId& head);

}  // namespace gitapi::gate
