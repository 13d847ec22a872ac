#include "gitapi/policy/waivers.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "gitapi/model/text.h"
#include "policy/fingerprints.h"
#include "policy/patterns.h"

namespace gitapi::policy {
namespace {

struct Waiver {
  std::string reason;
  bool reaches_outside = false;  // of its own symbol, as from an op to its generated function
};
using Waivers = std::unordered_map<const Finding*, Waiver>;
using Entries = std::vector<const Entry*>;

// The place that the finding has its fingerprint from, which need not be the one that reports name.
const Occurrence& origin_of(const Finding& finding) {
  const auto origin = std::ranges::find_if(finding.occurrences, [&](const Occurrence& place) {
    return fingerprint_of(finding, place) == finding.fingerprint;
  });
  return origin != finding.occurrences.end() ? *origin : finding.occurrences.front();
}

// Finds the entries that are about the findings of one review.
class Matcher {
 public:
  // With `heirs_follow`, a symbol also stands for the subclasses that inherit it.
  Matcher(std::span<const Entry> entries, const Review& review, Catalogue kinds, bool heirs_follow = false)
      : review_(review), old_names_(review), heirs_follow_(heirs_follow) {
    for (const Entry& entry : entries) {
      if (!entry.symbol.empty()) by_symbol_.push_back(&entry);
      if (!entry.fingerprint.empty()) by_fingerprint_[entry.fingerprint].push_back(&entry);
    }
    if (!by_fingerprint_.empty()) fingerprints_.emplace(review, kinds);
  }

  const OldNames& old_names() const { return old_names_; }

  // Those that cover any of its places, fingerprints first.
  Entries about(const Finding& finding) const {
    Entries found;
    const auto add = [&](const Entry* entry) {
      const auto is_covered = [&](const Occurrence& place) { return covers(*entry, finding, place); };
      if (std::ranges::count(found, entry) == 0 && std::ranges::any_of(finding.occurrences, is_covered))
        found.push_back(entry);
    };
    if (fingerprints_) {
      for (const std::string& fingerprint : fingerprints_->of(finding)) {
        const auto listed = by_fingerprint_.find(fingerprint);
        if (listed != by_fingerprint_.end()) std::ranges::for_each(listed->second, add);
      }
    }
    std::ranges::for_each(by_symbol_, add);
    return found;
  }

  // The first place that counts and that none of the entries covers.
  const Occurrence* left_by(const Entries& entries, const Finding& finding, const Gate& gate) const {
    for (const Occurrence& place : finding.occurrences) {
      const auto does_cover = [&](const Entry* entry) { return covers(*entry, finding, place); };
      if (place.stability < gate.stability) continue;
      const auto is_left_on = [&](const std::string& target) {
        return std::ranges::none_of(
            entries, [&](const Entry* entry) { return reaches(*entry, target) && does_cover(entry); });
      };
      if (std::ranges::none_of(entries, does_cover) || std::ranges::any_of(finding.targets, is_left_on))
        return &place;
    }
    return nullptr;
  }

 private:
  static bool reaches(const Entry& entry, const std::string& target) {
    return entry.targets.empty() || std::ranges::count(entry.targets, target) > 0;
  }

  bool covers(const Entry& entry, const Finding& finding, const Occurrence& place) const {
    if (entry.severity && finding.severity > *entry.severity) return false;
    if (!entry.kind.empty() && entry.kind != finding.kind()) return false;
    if (!entry.surfaces.empty() && std::ranges::count(entry.surfaces, place.surface) == 0) return false;
    const auto is_reached = [&](const std::string& target) { return reaches(entry, target); };
    if (!finding.targets.empty() && std::ranges::none_of(finding.targets, is_reached)) return false;
    const bool goes_with_base = place.inherited && (heirs_follow_ || entry.symbol.empty());
    return names(entry, place) || (goes_with_base && names(entry, origin_of(finding)));
  }

  bool names(const Entry& entry, const Occurrence& place) const {
    const std::string old_name = old_names_.of(place);
    if (!entry.symbol.empty()) return waives(review_.naming, entry.symbol, place, old_name);
    return entry.names.empty() || std::ranges::any_of(entry.names, [&](const std::string& name) {
             return is_within(old_name, name) || place.symbol == name;
           });
  }

  const Review& review_;
  OldNames old_names_;
  bool heirs_follow_;
  Entries by_symbol_;
  std::unordered_map<std::string_view, Entries> by_fingerprint_;
  std::optional<Fingerprints> fingerprints_;
};

Waiver waiver_of(const Entry& entry) { return {entry.reason, entry.symbol.empty() && entry.names.empty()}; }

bool lies_in(const Finding& finding, const std::vector<const Finding*>& causes, const OldNames& names) {
  return std::ranges::all_of(finding.occurrences, [&](const Occurrence& place) {
    return std::ranges::any_of(causes, [&](const Finding* cause) {
      return std::ranges::any_of(cause->occurrences, [&](const Occurrence& owner) {
        return is_within(names.of(place), names.of(owner));
      });
    });
  });
}

// A finding is accepted once all its causes are, and may then be the cause of others.
void spread_to_consequences(const Review& review, const OldNames& names, Waivers& waivers) {
  std::unordered_map<std::string_view, const Finding*> accepted;
  for (const auto& [finding, waiver] : waivers) accepted.emplace(finding->fingerprint, finding);
  for (std::size_t known = 0; known < accepted.size();) {
    known = accepted.size();
    for (const Finding& finding : review.findings) {
      if (finding.follows.empty() || waivers.contains(&finding)) continue;
      std::vector<const Finding*> causes;
      for (const std::string& fingerprint : finding.follows) {
        const auto cause = accepted.find(fingerprint);
        if (cause != accepted.end() && cause->second->severity >= finding.severity)
          causes.push_back(cause->second);
      }
      if (causes.size() < finding.follows.size()) continue;
      Waiver waiver = waivers.at(causes.front());
      for (const Finding* cause : causes) waiver.reaches_outside &= waivers.at(cause).reaches_outside;
      if (!waiver.reaches_outside && !lies_in(finding, causes, names)) continue;
      waivers.emplace(&finding, std::move(waiver));
      accepted.emplace(finding.fingerprint, &finding);
    }
  }
}

}  // namespace

void accept_entries(const Gate& gate, std::span<const Entry> entries, Review& review, Catalogue kinds) {
  if (entries.empty() && std::ranges::none_of(review.findings, [](const Finding& finding) {
        return finding.accepted.has_value();
      })) {
    return;
  }
  const Matcher matcher(entries, review, kinds);
  Waivers waivers;
  for (const Finding& finding : review.findings) {
    const Entries about = matcher.about(finding);
    if (!about.empty() && matcher.left_by(about, finding, gate) == nullptr) {
      waivers[&finding] = waiver_of(*about.front());
    } else if (finding.accepted) {
      waivers[&finding] = {*finding.accepted};
    }
  }
  spread_to_consequences(review, matcher.old_names(), waivers);
  for (Finding& finding : review.findings) {
    if (const auto waiver = waivers.find(&finding); waiver != waivers.end() && !finding.accepted)
      finding.accepted = waiver->second.reason;
  }
}

// The symbols have been applied before folding.
void accept_listed(const Policy& policy, Review& review, Catalogue kinds) {
  accept_entries(policy.gate, policy.accepted_fingerprints, review, kinds);
}

std::vector<std::vector<const Finding*>> findings_of(std::span<const Entry> entries, const Review& review,
                                                     Catalogue kinds) {
  const Matcher matcher(entries, review, kinds);
  std::vector<std::vector<const Finding*>> found(entries.size());
  for (const Finding& finding : review.findings) {
    for (const Entry* entry : matcher.about(finding))
      found[static_cast<std::size_t>(entry - entries.data())].push_back(&finding);
  }
  return found;
}

Entry entry_for(const Finding& finding, const OldNames& names, const std::string& reason) {
  std::set<std::string> seen = {names.of(origin_of(finding))};
  for (const Occurrence& place : finding.occurrences) {
    if (!place.inherited) seen.insert(names.of(place));
  }
  return {.fingerprint = finding.fingerprint,
          .reason = reason,
          .severity = finding.severity,
          .surfaces = finding.surfaces,
          .names = {seen.begin(), seen.end()},
          .targets = finding.targets};
}

Unmet accept_named(const Gate& gate, Review& review, const std::vector<std::string>& names,
                   const std::string& reason, Catalogue kinds) {
  std::vector<Entry> entries;  // two for each name, which may be of either sort
  for (const std::string& name : names) {
    entries.push_back({.fingerprint = lower_case(name)});
    entries.push_back({.symbol = name});
  }
  std::set<std::string_view> causes;
  for (const Finding& finding : review.findings)
    causes.insert(finding.follows.begin(), finding.follows.end());
  const Matcher matcher(entries, review, kinds, /*heirs_follow=*/true);
  Waivers waivers;
  std::set<std::size_t> used;
  std::vector<std::pair<const Finding*, const Occurrence*>> partial;
  for (const Finding& finding : review.findings) {
    if (!fails(gate, finding) && !causes.contains(finding.fingerprint)) continue;
    const Entries about = matcher.about(finding);
    if (about.empty()) continue;
    for (const Entry* entry : about) used.insert(static_cast<std::size_t>(entry - entries.data()) / 2);
    if (const Occurrence* left = matcher.left_by(about, finding, gate)) {
      partial.emplace_back(&finding, left);
    } else {
      waivers[&finding] = waiver_of(*about.front());
    }
  }
  spread_to_consequences(review, matcher.old_names(), waivers);
  for (Finding& finding : review.findings) {
    if (fails(gate, finding) && waivers.contains(&finding)) finding.accepted = reason;
  }

  Unmet unmet;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!used.contains(i)) unmet.idle.push_back(names[i]);
  }
  for (const auto& [finding, place] : partial) {
    if (fails(gate, *finding)) unmet.left.emplace_back(finding->fingerprint, place->symbol);
  }
  return unmet;
}

void accept_failing(const Gate& gate, Review& review, const std::string& reason) {
  for (Finding& finding : review.findings) {
    if (fails(gate, finding)) finding.accepted = reason;
  }
}

}  // namespace gitapi::policy
