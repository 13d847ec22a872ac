// Compares the release with the base, and with the head. What only the second comparison has is the harm
// that this change does to the release's users. A finding passes where it has no part in that.
#include "gate/release/baseline.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "gate/release/since_release.h"
#include "gitapi/model/error.h"
#include "gitapi/model/presence.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/unrecorded.h"

namespace gitapi::gate {
namespace {

void require_readable(const Review& since, const std::string& tag) {
  for (const Diagnostic& diagnostic : since.diagnostics) {
    if (diagnostic.level == Diagnostic::Level::kError && diagnostic.side == Side::kBefore)
      throw Error(fmt::format("{} cannot be read in {}", diagnostic.file, tag));
  }
}

class Harm {
 public:
  Harm(const Review& change, const Gate& gate) : change_(change), gate_(gate), change_names_(change) {}

  void add_base(const Review& since_release) { bases_.emplace_back(since_release, gate_); }

  // What is still as it was released needs no second comparison: breaking it breaks the release.
  bool may_be_unreleased(const Finding& finding) const {
    return std::ranges::all_of(finding.occurrences, [&](const Occurrence& place) {
      const std::string name = change_names_.of(place);
      return !is_minded(gate_, finding, place) ||
             (std::ranges::any_of(bases_, [&](const SinceRelease& base) { return base.has_changed(name); }) &&
              std::ranges::none_of(bases_, [&](const SinceRelease& base) {
                return base.was_opaque(name) || base.had_collected(name, finding);
              }));
    });
  }

  // Whether the base's name for any of its places lies in that symbol.
  bool lies_in(const Finding& finding, const releases::Unrecorded& holder) const {
    return std::ranges::any_of(finding.occurrences, [&](const Occurrence& place) {
      return holder.symbol.empty() ? place.surface == holder.surface
                                   : is_within(change_names_.of(place), holder.symbol);
    });
  }

  // From the release's names to the head's.
  Renames renames() const {
    const Renames later = renames_in(change_);
    Renames all = later;
    for (const SinceRelease& base : bases_) {
      for (const auto& [from, to] : base.renames()) all[from] = later.contains(to) ? later.at(to) : to;
    }
    return all;
  }

  void add_head(const Review& since_release) {
    std::unordered_set<std::string> told;
    NameSet changed;
    for (const Finding& finding : change_.findings) {
      for (const Occurrence& place : finding.occurrences) {
        told.insert(subject_key(finding, place));
        for (const std::string& name : names_of(place)) changed.add(name);
      }
    }
    const OldNames released(since_release);
    for (const Finding& finding : since_release.findings) {
      for (const Occurrence& place : finding.occurrences) {
        if (!is_minded(gate_, finding, place)) continue;
        const std::string name = released.of(place);
        const std::string key = harm_key(finding, place, name, change_names_.of_param(place, finding.param));
        if (is_old(place.surface, key, name)) continue;
        if (told.contains(subject_key(finding, place))) {
          exact_.insert(subject_key(finding, place));
        } else if (changed.touches(name) || changed.touches(place.symbol)) {
          near_.add(name);
          near_.add(place.symbol);
        } else if (!is_old("", key, name)) {  // a surface that moved may have another name now
          is_unexplained_ = true;
        }
      }
    }
  }

  bool involves(const Finding& finding) const {
    return is_unexplained_ || std::ranges::any_of(finding.occurrences, [&](const Occurrence& place) {
             return exact_.contains(subject_key(finding, place)) ||
                    std::ranges::any_of(names_of(place),
                                        [&](const std::string& name) { return near_.touches(name); });
           });
  }

 private:
  // At the head, at the base and in the release.
  std::vector<std::string> names_of(const Occurrence& place) const {
    std::vector<std::string> names = {place.symbol, change_names_.of(place)};
    for (const SinceRelease& base : bases_) names.push_back(base.names().of_symbol(place.surface, names[1]));
    return names;
  }

  bool is_old(const std::string& surface, const std::string& key, const std::string& name) const {
    return std::ranges::all_of(bases_,
                               [&](const SinceRelease& base) { return base.has_done(surface, key, name); });
  }

  const Review& change_;
  const Gate& gate_;
  OldNames change_names_;
  std::vector<SinceRelease> bases_;
  std::unordered_set<std::string> exact_;  // harm that a finding tells in the same words
  NameSet near_;                           // harm that it tells otherwise, as for a renamed symbol
  bool is_unexplained_ = false;            // harm that any finding may have done
};

using Candidates = std::vector<const Finding*>;

// A tag, and the findings that it must not have for them to be unreleased.
struct Witness {
  const releases::Release* release = nullptr;
  bool is_latest = false;
  bool may_lack_files = true;  // a later patch to an older series may be from before they were kept
  Candidates findings;
};

// The latest releases come first, since they settle most findings.
std::vector<Witness> witnesses_of(Past& past, const Review& review) {
  if (past.tags().empty())
    throw Error("this clone has no release tag such as v1.2.0, which 'git fetch --tags' may get");
  const Gate& gate = past.engine().settings().policy.gate;
  std::vector<Witness> witnesses;
  for (const Finding& finding : review.findings) {
    if (!fails(gate, finding) || ends_tracking(*finding.rule)) continue;
    const auto call = [&](const releases::Release* release, bool is_latest, bool may_lack_files) {
      auto known = std::ranges::find(witnesses, release, &Witness::release);
      if (known == witnesses.end()) known = witnesses.insert(known, {release});
      known->is_latest |= is_latest;
      known->may_lack_files &= may_lack_files;
      if (known->findings.empty() || known->findings.back() != &finding) known->findings.push_back(&finding);
    };
    for (const Occurrence& place : finding.occurrences) {
      const Tags& latest = past.latest(place);
      if (latest.empty()) throw Error("no release tag comes before this change");
      for (const releases::Release* release : latest) call(release, true, false);
      const Version& last = latest.front()->version;
      for (const releases::Release* tag : past.later(place))
        call(tag, false, tag->version.parts > 0 && tag->version.prefix == last.prefix && tag->version < last);
    }
  }
  std::ranges::stable_sort(witnesses, std::greater(), &Witness::is_latest);
  return witnesses;
}

// Of the witness's findings, those that break nothing of it. `doubt` says why one is not proven to.
Candidates harmless_to(const Witness& witness, Past& past, const Review& review, std::string& doubt) {
  const releases::Release& release = *witness.release;
  const Proposal& proposal = past.proposal();
  const ObjectId released = past.tree_of(release.commit);
  // A release from before an API was written down still had that API.
  if (witness.is_latest && past.engine().surfaces(released).empty())
    throw Error(fmt::format("{} has no API files", release.tag));
  Harm harm(review, past.engine().settings().policy.gate);
  for (const ObjectId& base : proposal.bases) {
    const Review& since = past.since(release, past.tree_of(base));
    require_readable(since, release.tag);
    harm.add_base(since);
  }
  Candidates found = witness.findings;
  std::erase_if(found, [&](const Finding* finding) { return !harm.may_be_unreleased(*finding); });
  if (found.empty()) return found;
  const Review& since = past.since(release, proposal.tree, harm.renames());
  require_readable(since, release.tag);
  harm.add_head(since);
  std::erase_if(found, [&](const Finding* finding) { return harm.involves(*finding); });
  if (found.empty() || witness.may_lack_files) return found;
  for (const ObjectId& base : proposal.bases) {
    const ObjectId tree = past.tree_of(base);
    for (const releases::Unrecorded& each :
         releases::find_unrecorded(past.engine(), released, tree, past.since(release, tree))) {
      if (std::erase_if(found, [&](const Finding* finding) { return harm.lies_in(*finding, each); }) > 0)
        doubt =
            fmt::format("{} has no API files for {}, whose code it may have had", release.tag, each.module);
    }
  }
  return found;
}

}  // namespace

Unreleased find_unreleased(Past& past, const Review& review) {
  Unreleased found;
  std::unordered_set<const Finding*> released;
  std::vector<Witness> witnesses;
  try {
    witnesses = witnesses_of(past, review);
  } catch (const Error& error) {
    return {.doubt = error.what()};
  }
  for (Witness& witness : witnesses) {
    std::erase_if(witness.findings, [&](const Finding* finding) { return released.contains(finding); });
    if (witness.findings.empty()) continue;
    std::unordered_set<const Finding*> harmless;
    std::string doubt;
    try {
      for (const Finding* finding : harmless_to(witness, past, review, doubt)) harmless.insert(finding);
      if (witness.is_latest && found.release.empty()) found.release = witness.release->tag;
    } catch (const Error& error) {
      doubt = error.what();
    }
    for (const Finding* finding : witness.findings) {
      found.fingerprints.insert(finding->fingerprint);
      if (harmless.contains(finding)) continue;
      released.insert(finding);
      if (!witness.is_latest && doubt.empty())
        doubt = fmt::format("the later tag {} has {}, and counts as a release", witness.release->tag,
                            finding->symbol);
    }
    if (found.doubt.empty()) found.doubt = doubt;
  }
  for (const Finding* finding : released) found.fingerprints.erase(finding->fingerprint);
  return found;
}

}  // namespace gitapi::gate
