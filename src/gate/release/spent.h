#pragma once

#include <map>
#include <span>
#include <vector>

#include "gate/release/past.h"
#include "gitapi/gate/check.h"

// An entry accepts its change once. Where a later release undoes the change, users depend on the API again.
namespace gitapi::gate {

// The entries that the policy of each release had. One that cannot be read had none.
class ReleasedEntries {
 public:
  explicit ReleasedEntries(engine::Engine& engine) : engine_(engine) {}
  const std::vector<policy::Entry>& at(const releases::Release& release);

 private:
  engine::Engine& engine_;
  std::map<ObjectId, std::vector<policy::Entry>> by_commit_;
};

bool has_entry(std::span<const policy::Entry> entries, const policy::Entry& entry);

// Of a finding that the entry is about. A symbol that lives on may change again.
bool is_spent_by(const policy::Entry& entry, const Finding& finding);

// The spent entry that this one would repeat, whatever release either came after; null where there is none.
const SpentEntry* spent_as(const policy::Entry& entry, std::span<const SpentEntry> spent);

std::vector<policy::Entry> unspent(std::vector<policy::Entry> entries, std::span<const SpentEntry> spent);

// Applies the policy's entries, less the spent ones, which it notes.
void accept_unspent(Past& past, Examined& examined);

}  // namespace gitapi::gate
