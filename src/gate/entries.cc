#include "gitapi/gate/entries.h"

#include <algorithm>

#include "gate/release/past.h"
#include "gate/release/spent.h"
#include "gitapi/formats/table.h"
#include "gitapi/policy/waivers.h"
#include "gitapi/walk/walk.h"

namespace gitapi::gate {
namespace {

using Stage = EntryState::Stage;

// Looks for each entry's change, from HEAD back through the releases of one family of tags.
class EntrySearch {
 public:
  EntrySearch(engine::Engine& engine, const ObjectId& head, std::vector<EntryState>& states)
      : engine_(engine),
        head_(head),
        tags_(engine.repository(), engine.repository().commit(head).tree,
              engine.settings().policy.tag_prefix),
        states_(states) {
    for (const EntryState& state : states) entries_.push_back(state.entry);
  }

  void run() {
    if (tags_.empty()) return search(nullptr, nullptr, nullptr);
    for (const releases::Releases* family : tags_.all()) {
      const releases::Release* release = family->last_before(head_);
      // A pre-release spends nothing: the final one's notes will still want the reason.
      if (release != nullptr && !release->version.is_final()) release = nullptr;
      search(family, release, nullptr);
      while (release != nullptr && is_any_waiting()) {
        const releases::Release* before = family->before(*release);
        if (before != nullptr && !before->version.is_final()) before = nullptr;
        search(family, before, release);
        release = before != nullptr && knows_any_waiting(*before) ? before : nullptr;
      }
    }
  }

 private:
  bool is_any_waiting() const { return std::ranges::count(states_, Stage::kWaiting, &EntryState::stage) > 0; }

  bool knows(const releases::Release& release, const policy::Entry& entry) {
    return has_entry(released_.at(release), entry);
  }

  // A change comes no earlier than its entry, so older releases need no search.
  bool knows_any_waiting(const releases::Release& release) {
    return std::ranges::any_of(states_, [&](const EntryState& state) {
      return state.stage == Stage::kWaiting && knows(release, state.entry);
    });
  }

  // The two ends show what took several commits, and the commits show what never reached a release. A null
  // `end` is HEAD.
  void search(const releases::Releases* family, const releases::Release* start,
              const releases::Release* end) {
    const ObjectId last = end != nullptr ? end->commit : head_;
    git::Range range{.include = {last}};
    if (start != nullptr) {
      range.exclude = {start->commit};
      note(engine_.diff(start->commit, last), family, end);
    }
    if (!is_any_waiting()) return;
    walk::run(engine_, {.commits = {.range = range}, .emit = [&](walk::Entry&& entry) {
                          note(entry.review, family, end);
                          return is_any_waiting();
                        }});
  }

  void note(const Review& review, const releases::Releases* family, const releases::Release* release) {
    const auto findings = policy::findings_of(entries_, review, formats::catalogue());
    for (std::size_t i = 0; i < states_.size(); ++i) {
      EntryState& state = states_[i];
      for (const Finding* finding : findings[i]) {
        if (!is_spent_by(state.entry, *finding)) continue;
        if (state.stage != Stage::kWaiting || !goes_by(*finding, family)) continue;
        if (release != nullptr && !state.entry.after.empty() && !knows(*release, state.entry)) continue;
        state.stage = release != nullptr ? Stage::kSpent : Stage::kUnreleased;
        state.release = release != nullptr ? release->tag : "";
        state.headline = finding->headline;
      }
    }
  }

  bool goes_by(const Finding& finding, const releases::Releases* family) const {
    const std::vector<const releases::Releases*> families =
        tags_.of(whereabouts(finding.occurrences.front()));
    return family == nullptr || (!families.empty() && families.front() == family);
  }

  engine::Engine& engine_;
  ObjectId head_;
  releases::SurfaceReleases tags_;
  std::vector<EntryState>& states_;
  std::vector<policy::Entry> entries_;
  ReleasedEntries released_{engine_};
};

}  // namespace

std::vector<policy::NewEntry> entries_to_add(Review review, const policy::Policy& policy,
                                             std::span<const SpentEntry> spent, const std::string& reason) {
  const Gate gate = review.verdict ? review.verdict->gate : policy.gate;
  policy::accept_entries(gate, unspent(policy::entries_of(policy), spent), review, formats::catalogue());
  const OldNames names(review);
  std::vector<policy::NewEntry> entries;
  for (const Finding& finding : review.findings) {
    if (!fails(gate, finding)) continue;
    policy::Entry entry = policy::entry_for(finding, names, reason);
    if (const SpentEntry* same = spent_as(entry, spent)) entry.after = same->latest;
    entries.push_back({std::move(entry), finding.headline});
  }
  return entries;
}

std::vector<EntryState> states_of_entries(engine::Engine& engine, const ObjectId& head) {
  std::vector<EntryState> states;
  for (policy::Entry& entry : policy::entries_of(engine.settings().policy)) {
    const bool is_pattern = entry.is_pattern();
    states.push_back({std::move(entry), is_pattern ? Stage::kStanding : Stage::kWaiting});
  }
  if (std::ranges::count(states, Stage::kWaiting, &EntryState::stage) > 0)
    EntrySearch(engine, head, states).run();
  return states;
}

}  // namespace gitapi::gate
