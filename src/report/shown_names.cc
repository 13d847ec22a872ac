#include "report/shown_names.h"

#include <algorithm>
#include <map>

#include "gitapi/report/notes.h"

namespace gitapi::report {
namespace {

// What is new should be announced under a name that every surface has, where there is one.
void put_widest_name_first(Finding& finding) {
  std::map<std::string, std::size_t> surfaces;
  for (const Occurrence& place : finding.occurrences) surfaces[place.symbol] += place.edit == nullptr;
  const auto widest = std::ranges::max_element(
      finding.occurrences, {}, [&](const Occurrence& place) { return surfaces[place.symbol]; });
  if (widest->symbol == finding.symbol) return;
  std::rotate(finding.occurrences.begin(), widest, widest + 1);
  derive_from_occurrences(finding);
}

// An old name has only its compiled form, so a rename is told in that.
bool has_own_name(const Occurrence& place) { return !place.called.empty() && place.from.empty(); }

// A release ships the lines that it has, whichever file holds them.
void count_as_shipped(Finding& finding) {
  if (finding.severity != Severity::kCompatible) return;
  for (Occurrence& place : finding.occurrences) {
    if (place.unshipped) finding.stability = place.stability = Stability::kStable;
  }
}

}  // namespace

bool has_shown_names(const Review& review) {
  return review.naming.changes_reports() || std::ranges::any_of(review.findings, [](const Finding& finding) {
           return std::ranges::any_of(finding.occurrences, has_own_name);
         });
}

Review with_shown_names(Review review) {
  const Naming& naming = review.naming;
  const auto show = [&](std::string& name) { name = shown_name(naming, name); };
  for (Finding& finding : review.findings) {
    for (Occurrence& place : finding.occurrences) {
      if (has_own_name(place)) place.symbol = place.called;
      for (std::string* name : {&place.symbol, &place.from}) show(*name);
      place.module = shown_name(naming, place.module);
      place.surface = shown_surface(naming, place.surface);
    }
    finding.alias_of = shown_name(naming, finding.alias_of);
    if (!finding.replacement.empty()) std::ranges::for_each(finding.replacement.edit(), show);
    const std::string aside = finding.aside;
    derive_from_occurrences(finding);
    finding.aside = aside;
    finding.headline += aside;
  }
  return review;
}

ReleaseNotes as_shown(ReleaseNotes notes) {
  for (Finding& finding : notes.review.findings) {
    if (!notes.name.empty()) count_as_shipped(finding);
    if (finding.severity == Severity::kCompatible && finding.rule->event == Event::kAdded &&
        finding.alias_of.empty() && std::ranges::all_of(finding.occurrences, [&](const Occurrence& place) {
          return place.stability == finding.stability;
        })) {
      put_widest_name_first(finding);
    }
  }
  for (SurfaceExtent& surface : notes.background.surfaces) {
    surface.name = shown_surface(notes.review.naming, surface.name);
    for (std::string& root : surface.roots) root = shown_name(notes.review.naming, root);
  }
  if (has_shown_names(notes.review)) notes.review = with_shown_names(std::move(notes.review));
  return notes;
}

}  // namespace gitapi::report
