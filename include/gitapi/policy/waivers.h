#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "gitapi/model/old_names.h"
#include "gitapi/policy/policy.h"

// Accepts findings once they are folded. A fingerprint accepts its finding, and what follows from that. A
// symbol accepts changes to itself, and what follows from them in its members; never a namesake's. Groups
// are for reports, and decide nothing here.
namespace gitapi::policy {

using Catalogue = std::span<const RuleInfo* const>;

// Accepts what the entries cover, where nothing has yet.
void accept_entries(const Gate& gate, std::span<const Entry> entries, Review& review, Catalogue kinds);

// What the policy lists under [[accept]].
void accept_listed(const Policy& policy, Review& review, Catalogue kinds);

// For each entry, the findings that it is about, whether or not it covers all of them.
std::vector<std::vector<const Finding*>> findings_of(std::span<const Entry> entries, const Review& review,
                                                     Catalogue kinds);

// The entry that accepts this finding as it is now, and no more.
Entry entry_for(const Finding& finding, const OldNames& names, const std::string& reason);

struct Unmet {
  std::vector<std::string> idle;  // the names that match no failing finding
  // The findings that a symbol matched only in part: the fingerprint, and a symbol that is left.
  std::vector<std::pair<std::string, std::string>> left;
};

// The failing findings that `names`, each a fingerprint or a symbol glob, cover together.
Unmet accept_named(const Gate& gate, Review& review, const std::vector<std::string>& names,
                   const std::string& reason, Catalogue kinds);

void accept_failing(const Gate& gate, Review& review, const std::string& reason);

}  // namespace gitapi::policy
