#include "gate/release/spent.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>
#include <tuple>

#include "gate/release/since_release.h"
#include "gitapi/engine/policy_file.h"
#include "gitapi/formats/table.h"
#include "gitapi/model/error.h"
#include "gitapi/model/presence.h"
#include "gitapi/policy/waivers.h"

namespace gitapi::gate {
namespace {

// A surface, a name as callers knew it, and an overload.
using Spots = std::set<std::tuple<std::string, std::string, std::string>>;

// For each entry, where the review has the change that it accepts once.
std::vector<Spots> spots_of(std::span<const policy::Entry> entries, const Review& review) {
  const OldNames names(review);
  const auto findings = policy::findings_of(entries, review, formats::catalogue());
  std::vector<Spots> spots(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    for (const Finding* finding : findings[i]) {
      if (!is_spent_by(entries[i], *finding)) continue;
      for (const Occurrence& place : finding->occurrences)
        spots[i].emplace(place.surface, names.of(place), overload_at(*finding, place));
    }
  }
  return spots;
}

// The way back from the latest release to one that had the entry's change shows that change again.
void find_spent(Past& past, const releases::Releases& family, const Review& review, ReleasedEntries& released,
                std::vector<SpentEntry>& spent) {
  const releases::Release& latest = *past.latest(family).back();
  const std::vector<policy::Entry>& entries = released.at(latest);
  if (entries.empty()) return;
  std::vector<Spots> open = spots_of(entries, review);
  for (const auto* release = family.before(latest); release != nullptr && release->version.is_final();
       release = family.before(*release)) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (!open[i].empty() && !has_entry(released.at(*release), entries[i])) open[i].clear();
    }
    if (std::ranges::all_of(open, &Spots::empty)) return;
    std::vector<Spots> then;
    try {
      then = spots_of(entries, past.since(latest, past.tree_of(release->commit)));
    } catch (const Error&) {
      then = open;  // two releases have had the entry, and nothing proves that it still waits
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (std::ranges::none_of(open[i], [&](const auto& spot) { return then[i].contains(spot); })) continue;
      spent.push_back({entries[i], release->tag, latest.tag});
      open[i].clear();
    }
  }
}

std::vector<SpentEntry> spent_entries(Past& past, const Review& review) {
  const Gate& gate = past.engine().settings().policy.gate;
  std::vector<const releases::Releases*> families;
  std::vector<SpentEntry> spent;
  ReleasedEntries released(past.engine());
  try {
    for (const Finding& finding : review.findings) {
      for (const Occurrence& place : finding.occurrences) {
        const releases::Releases* family = is_minded(gate, finding, place) ? past.family_of(place) : nullptr;
        if (family != nullptr && std::ranges::count(families, family) == 0) families.push_back(family);
      }
    }
    for (const releases::Releases* family : families) find_spent(past, *family, review, released, spent);
  } catch (const Error&) {
    // A clone need not have the releases, and then the change is judged by itself.
  }
  return spent;
}

}  // namespace

const std::vector<policy::Entry>& ReleasedEntries::at(const releases::Release& release) {
  const auto [known, is_new] = by_commit_.try_emplace(release.commit);
  if (!is_new) return known->second;
  try {
    known->second = policy::entries_of(
        engine::committed_policy(engine_.repository(), release.commit, engine_.settings().fetch));
  } catch (const Error&) {
    known->second.clear();
  }
  return known->second;
}

bool has_entry(std::span<const policy::Entry> entries, const policy::Entry& entry) {
  return std::ranges::any_of(entries,
                             [&](const policy::Entry& other) { return other.accepts_the_same(entry); });
}

bool is_spent_by(const policy::Entry& entry, const Finding& finding) {
  return entry.symbol.empty() || (!entry.is_pattern() && ends_name(*finding.rule));
}

const SpentEntry* spent_as(const policy::Entry& entry, std::span<const SpentEntry> spent) {
  const auto found = std::ranges::find_if(spent, [&](const SpentEntry& each) {
    policy::Entry again = entry;
    again.after = each.entry.after;
    return again.accepts_the_same(each.entry);
  });
  return found != spent.end() ? &*found : nullptr;
}

std::vector<policy::Entry> unspent(std::vector<policy::Entry> entries, std::span<const SpentEntry> spent) {
  for (const SpentEntry& each : spent)
    std::erase_if(entries, [&](const policy::Entry& entry) { return entry.accepts_the_same(each.entry); });
  return entries;
}

void accept_unspent(Past& past, Examined& examined) {
  const policy::Policy& policy = past.engine().settings().policy;
  Review& review = examined.review;
  examined.spent = spent_entries(past, review);
  if (examined.spent.empty()) return policy::accept_listed(policy, review, formats::catalogue());

  const std::vector<policy::Entry> listed = policy::entries_of(policy);
  std::vector<policy::Entry> dead;
  for (const auto& [entry, release, latest] : examined.spent) {
    if (has_entry(listed, entry)) dead.push_back(entry);
  }
  // Entries for symbols were applied before folding.
  std::vector<std::vector<const Finding*>> findings = policy::findings_of(dead, review, formats::catalogue());
  for (const auto& about : findings) {
    for (const Finding* finding : about)
      review.findings[static_cast<std::size_t>(finding - review.findings.data())].accepted.reset();
  }
  policy::accept_entries(policy.gate, unspent(listed, examined.spent), review, formats::catalogue());
  for (std::size_t i = 0; i < dead.size(); ++i) {
    if (std::ranges::none_of(findings[i],
                             [&](const Finding* finding) { return fails(policy.gate, *finding); }))
      continue;
    const SpentEntry& spent = *spent_as(dead[i], examined.spent);
    examined.draft.notes.push_back(
        fmt::format("The entry for {} was spent in {}, and users of {} can depend on that API again.",
                    dead[i].fingerprint + dead[i].symbol, spent.release, spent.latest));
  }
}

}  // namespace gitapi::gate
