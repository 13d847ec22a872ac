#include "gitapi/gate/version.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "gate/chosen_surfaces.h"
#include "gate/release/past.h"
#include "gate/release/since_release.h"
#include "gitapi/git/revisions.h"
#include "gitapi/model/error.h"
#include "gitapi/model/filter.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/advice.h"
#include "gitapi/releases/release_notes.h"
#include "gitapi/releases/unrecorded.h"

namespace gitapi::gate {
namespace {

Version version_in(const std::string& typed) {
  const std::optional<Version> version = parse_version(typed);
  if (!version) throw Error(fmt::format("'{}' is no version; give one such as 2.1.0 or v2.1.0-rc1", typed));
  return *version;
}

const releases::Release* release_before(const git::Repository& repository, const releases::Releases& releases,
                                        const Version& version, const ObjectId& head) {
  const auto own = std::ranges::find_if(releases.all(), [&](const releases::Release& release) {
    return release.commit == head && is_same_release(release.version, version);
  });
  const releases::Release* before = own != releases.all().end() ? releases.before(*own) : nullptr;
  if (before == nullptr) {
    // A tag may also go backwards.
    const std::vector<ObjectId> parents = repository.commit(head).parents;
    if (own == releases.all().end()) before = releases.last_before(head);
    if (own != releases.all().end() && !parents.empty() && !repository.is_shallow())
      before = releases.last_before(parents.front());
    if (before != nullptr && own != releases.all().end() && before->commit == head) before = nullptr;
  }
  if (before == nullptr && repository.is_shallow()) git::fail_shallow("the last release", "--tags");
  return before;
}

// The most that a release may change, by semantic versioning.
Bump step_between(const Version& last, const Version& version) {
  if (!(last < version)) return Bump::kNone;
  for (const Bump bump : {Bump::kMajor, Bump::kMinor}) {
    const Version next = next_version(last, bump);
    if (std::tie(next.epoch, next.numbers) <= std::tie(version.epoch, version.numbers)) return bump;
  }
  return Bump::kPatch;
}

// Fails just the findings that ask for more than `step`. No label can change a version.
Gate gate_for(Bump step) {
  if (step == Bump::kMajor) return {.fail_on = std::nullopt, .label = ""};
  if (step == Bump::kMinor) return {.label = ""};
  return {.fail_on = Severity::kCompatible, .stability = Stability::kInternal, .label = ""};
}

// Gives the modules that the release had without API files. What they seem to add is dropped.
std::vector<std::string> drop_unrecorded(engine::Engine& engine, const Proposal& proposal, Review& review) {
  const ObjectId released = engine.repository().commit(proposal.bases.front()).tree;
  const std::vector<releases::Unrecorded> unrecorded =
      releases::find_unrecorded(engine, released, proposal.tree, review);
  std::map<std::string, NameSet> names;
  for (const releases::Unrecorded& each : unrecorded) names[each.surface].add(each.symbol);
  keep_occurrences(review, [&](const Finding&, const Occurrence& place) {
    return !names[place.surface].covers(place.symbol);
  });
  return releases::modules_of(unrecorded);
}

}  // namespace

ObjectId commit_of_version(const git::Repository& repository, const std::string& version) {
  version_in(version);
  const std::optional<ObjectId> tagged = git::try_resolve(repository, "refs/tags/" + version);
  return tagged ? *tagged : git::resolve(repository, "HEAD");
}

Examined examine_version(engine::Engine& engine, const ObjectId& head, const std::string& typed,
                         const std::vector<std::string>& surfaces) {
  const git::Repository& repository = engine.repository();
  const policy::Policy& policy = engine.settings().policy;
  const Version version = version_in(typed);
  const bool names_family =
      !family_of(version.prefix).empty() || git::try_resolve(repository, "refs/tags/" + typed);
  releases::Releases releases(repository, names_family ? version.prefix : policy.tag_prefix);
  const releases::Release* last = release_before(repository, releases, version, head);
  Examined examined{.review = {.head = head}, .draft = {.gate = gate_for(Bump::kMajor), .version = typed}};
  engine.decide_source_by(repository.commit(head).tree);
  if (last == nullptr) {
    examined.review.has_api = !engine.surfaces(repository.commit(head).tree).empty();
    return examined;
  }

  const Proposal proposal{.bases = {last->commit}, .head = head, .tree = repository.commit(head).tree};
  Review& review = examined.review = engine.diff(last->commit, head);
  if (!surfaces.empty()) keep_surfaces(engine, proposal, surfaces, review);
  releases::keep_family(repository, releases, policy.tag_prefix, head, review);
  const std::vector<std::string> unrecorded = drop_unrecorded(engine, proposal, review);
  for (Finding& finding : review.findings) {
    // That a break was meant does not make the release any smaller.
    finding.accepted.reset();
    if (policy.gate.baseline != Baseline::kRelease || finding.severity != Severity::kBreaking) continue;
    for (Occurrence& place : finding.occurrences) place.stability = stability_as_released(place);
    derive_from_occurrences(finding);
  }

  Verdict& draft = examined.draft;
  draft.release = last->tag;
  Bump step = step_between(last->version, version);
  if (step != Bump::kNone && (version.is_dated || releases::is_calendar(releases, *last))) {
    step = Bump::kMajor;
    draft.notes.emplace_back("The versions follow the calendar, so they promise nothing of the API.");
  }
  draft.gate = gate_for(step);
  const Summary summary = summarize(review);
  Version least = next_version(last->version, std::max(summary.bump, Bump::kPatch));
  least.prefix = version.prefix;
  draft.least_version = final_tag(least);
  if (step == Bump::kNone) draft.outcome = Outcome::kFailed;
  if (!unrecorded.empty())
    draft.notes.push_back(fmt::format("{} has no API files for {}.", last->tag, join(unrecorded, ", ")));
  if (step != Bump::kMajor && summary.bump <= step && (!unrecorded.empty() || !summary.complete))
    draft.outcome = Outcome::kIncomplete;
  return examined;
}

}  // namespace gitapi::gate
