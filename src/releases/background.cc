#include "gitapi/releases/background.h"

#include <algorithm>
#include <map>
#include <set>

#include "gitapi/engine/names.h"
#include "gitapi/model/error.h"
#include "gitapi/model/filter.h"
#include "gitapi/model/text.h"
#include "releases/line.h"
#include "releases/listed.h"

namespace gitapi::releases {
namespace {

// As the findings call them: a format may make several of one project's files, one for each target.
std::vector<SurfaceExtent> extents_of(const engine::Listing& listing) {
  std::map<std::string_view, SurfaceExtent> by_name;
  for (const ListedSymbol& listed : listing.symbols) {
    SurfaceExtent& surface = by_name[listed.surface];
    if (surface.symbols++ == 0) surface = {listed.surface, listed.format, {}, 1};
    if (listed.subject == Subject::kModule &&
        (surface.roots.empty() || !is_within(listed.symbol, surface.roots.back())))
      surface.roots.push_back(listed.symbol);
  }
  std::vector<SurfaceExtent> surfaces;
  surfaces.reserve(by_name.size());
  for (auto& [name, surface] : by_name) surfaces.push_back(std::move(surface));
  return surfaces;
}

// A name that left one surface may live on in another.
Background::Names survivors_of(const engine::Listing& listing, const Review& review) {
  Background::Names kept_on;
  std::unordered_map<std::string_view, std::set<std::string>> holders;  // overloads share a symbol
  for (const Finding& finding : review.findings) {
    if (!is_removal(finding) || finding.rule->is_about_definition()) continue;
    const auto [known, is_new] = holders.try_emplace(finding.symbol);
    std::set<std::string>& surfaces = known->second;
    for (auto listed = std::ranges::lower_bound(listing.symbols, finding.symbol, {}, &ListedSymbol::symbol);
         is_new && listed != listing.symbols.end() && listed->symbol == finding.symbol; ++listed) {
      surfaces.insert(listed->surface);
    }
    // Then it lost one overload, and the others are no place to go.
    if (surfaces.empty() || std::ranges::find_first_of(surfaces, finding.surfaces) != surfaces.end())
      continue;
    kept_on.try_emplace(finding.fingerprint, surfaces.begin(), surfaces.end());
  }
  return kept_on;
}

std::vector<std::string> names_inside(const engine::Listing& listing, const Occurrence& place) {
  const std::string start = place.symbol + '.';
  std::vector<std::string> names;
  for (auto listed = std::ranges::lower_bound(listing.symbols, start, {}, &ListedSymbol::symbol);
       listed != listing.symbols.end() && listed->symbol.starts_with(start); ++listed) {
    if (listed->surface == place.surface) names.push_back(listed->symbol.substr(start.size()));
  }
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace

Background listed_background(engine::Engine& engine, const Review& review, const ObjectId& before,
                             const ObjectId& after, bool with_members) {
  std::set<std::string, std::less<>> removed;
  for (const Finding& finding : review.findings) {
    if (is_removal(finding)) removed.insert(finding.symbol);
  }
  // Only a page weighs the surfaces against each other.
  const engine::Listing now =
      list_names(engine, after, with_members ? NameSearch::Wanted() : engine::owners_of(std::move(removed)));
  Background background{.surfaces = extents_of(now), .kept_on = survivors_of(now, review)};
  std::optional<engine::Listing> then;
  for (const Finding& finding : review.findings) {
    if (!with_members || !carries_members(finding)) continue;
    if (is_removal(finding) && !then) then = list_names(engine, before);
    std::vector<std::string>& members = background.members[finding.fingerprint];
    // An alias may have no record of its own.
    for (auto place = finding.occurrences.begin(); members.empty() && place != finding.occurrences.end();
         ++place)
      members = names_inside(is_removal(finding) && then ? *then : now, *place);
  }
  return background;
}

Background background_of(engine::Engine& engine, const Review& review, const ObjectId& before,
                         const ObjectId& after) {
  Background background;
  if (review.findings.empty()) return background;
  try {
    background = listed_background(engine, review, before, after, /*with_members=*/true);
    if (review.commit || !review.base || !review.head) return background;
    const Line line = read_line(engine, {.include = {*review.head}, .exclude = {*review.base}}, {});
    add_credits(engine, line, review, {}, background);
  } catch (const Error&) {
    // A shallow or partial clone may have just enough for the comparison, which is whole without the rest.
    if (!engine.repository().is_shallow() && !engine.repository().is_partial()) throw;
  }
  return background;
}

}  // namespace gitapi::releases
