#include "gate/release/deprecated.h"

#include <fmt/format.h>

#include <algorithm>

#include "gate/release/since_release.h"
#include "gitapi/model/presence.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/deprecations.h"

namespace gitapi::gate {
namespace {

constexpr std::size_t kMostEarlyNotes = 10;

std::string feature_releases(unsigned count) {
  return count == 1 ? "1 feature release" : fmt::format("{} feature releases", count);
}

bool has_overload(const engine::Listing& listing, const std::string& symbol, const std::string& surface,
                  const std::string& overload) {
  return std::ranges::any_of(releases::listed_as(listing, symbol), [&](const ListedSymbol& listed) {
    return listed.surface == surface && listed.overload == overload && !listed.unlisted;
  });
}

class Removals {
 public:
  Removals(Past& past, const Review& review)
      : past_(past),
        gate_(past.engine().settings().policy.gate),
        names_(review),
        deprecations_(past.engine(), gate_.deprecated_for) {}

  // Accepts it, or says why it is too early. Empty where it is accepted, or is no removal.
  std::string judge(Finding& finding) {
    std::optional<releases::Notice> least;
    bool is_marked = true;
    for (const Occurrence& place : finding.occurrences) {
      // A subclass goes with the base that it inherits from.
      const bool is_heir = least && place.inherited && parent_of(place.symbol) != parent_of(finding.symbol) &&
                           finding.rule->subject != Subject::kClass;
      if (place.stability < gate_.stability || is_heir) continue;
      const std::string name = names_.of(place);
      const std::string& overload = overload_at(finding, place);
      // So does a setter with its getter, or another target's declaration, told under the first one's name.
      if (least && !overload.empty() && !has_overload(base_listing(), name, place.surface, overload))
        continue;
      if (!takes_away(finding, place)) return "";
      const std::string part = ends_name(*finding.rule) || !overload.empty() ? "" : part_of(finding);
      const releases::Removable thing{name, place.surface, overload, part};
      const releases::Notice notice = notice_of(thing, place);
      if (!least || notice.releases < least->releases) least = notice;
      is_marked &= notice.releases > 0 || is_deprecated(base_listing(), thing);
    }
    if (!least) return "";
    if (least->releases >= gate_.deprecated_for) {
      finding.accepted =
          fmt::format("deprecated for {}, since {}", feature_releases(least->releases), least->since);
      return "";
    }
    const Occurrence& first = finding.occurrences.front();
    const std::string name =
        first.called.empty() || !first.from.empty() ? names_.of(first) : first.called.get();
    const std::string wanted = feature_releases(gate_.deprecated_for);
    const std::string from = least->enough_in.empty() ? "" : fmt::format(" once {} is out", least->enough_in);
    if (!is_marked) {
      const bool is_whole = ends_name(*finding.rule);
      return is_whole ? fmt::format("{} is not deprecated. Deprecate it now, and it may go{}.", name,
                                    from.empty() ? " after " + wanted : from)
                      : "";
    }
    const std::string so_far = least->releases == 0
                                   ? "no feature release has it deprecated yet"
                                   : fmt::format("it is deprecated only since {}", least->since);
    return fmt::format("{} goes too early: the policy asks for {}, and {}.{}", name, wanted, so_far,
                       from.empty() ? "" : " It may go" + from + '.');
  }

 private:
  static std::string part_of(const Finding& finding) {
    return finding.param.empty() ? finding.before.value_or(std::string(finding.kind())) : finding.param;
  }

  const engine::Listing& base_listing() {
    return deprecations_.listing(past_.tree_of(past_.proposal().bases.front()));
  }

  // A name, a part that was deprecated by itself, or an overload, whose successor may be told as an edit of
  // it.
  bool takes_away(const Finding& finding, const Occurrence& place) {
    if (ends_name(*finding.rule)) return true;
    const std::string& overload = overload_at(finding, place);
    if (overload.empty()) return finding.rule->event == Event::kRemoved;
    return !has_overload(deprecations_.listing(past_.proposal().tree), place.symbol, place.surface, overload);
  }

  releases::Notice notice_of(const releases::Removable& thing, const Occurrence& place) {
    for (const releases::Releases* family : past_.tags().of(whereabouts(place))) {
      // A release that was made in the course of the change has warned nobody before it.
      if (const Tags& latest = past_.latest(*family); !latest.empty())
        return deprecations_.notice_of(thing, *family, *latest.back());
    }
    return {};
  }

  Past& past_;
  const Gate& gate_;
  OldNames names_;
  releases::Deprecations deprecations_;
};

}  // namespace

std::vector<std::string> accept_announced(Past& past, Review& review) {
  const Gate& gate = past.engine().settings().policy.gate;
  Removals removals(past, review);
  std::vector<std::string> notes;
  for (Finding& finding : review.findings) {
    if (!fails(gate, finding)) continue;
    std::string note = removals.judge(finding);
    if (!note.empty() && finding.follows.empty() && notes.size() < kMostEarlyNotes &&
        std::ranges::count(notes, note) == 0) {
      notes.push_back(std::move(note));
    }
  }
  if (!notes.empty() && past.tags().empty())
    notes.emplace_back("This clone has no release tag such as v1.2.0, which 'git fetch --tags' may get.");
  return notes;
}

}  // namespace gitapi::gate
