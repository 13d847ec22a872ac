#include "report/notes/reach.h"

#include <algorithm>
#include <set>

#include "gitapi/model/filter.h"
#include "gitapi/model/text.h"
#include "report/wording.h"

namespace gitapi::report {
namespace {

constexpr std::size_t kSurfacesNamed = 4;

using Names = std::set<std::string_view>;

// The word in the surface's name that stands for the most surfaces, all of them reached: "core" for
// "jvm/core" and "android/core". Without such a word, the name itself.
std::string_view widest_word(std::string_view surface, const Names& reached, const Names& all) {
  std::string_view widest = surface;
  std::size_t most = 1;
  for (const std::string_view word : split(surface, '/')) {
    Names named = all;
    std::erase_if(named,
                  [&](std::string_view each) { return !surface_matches({}, std::string(word), each); });
    if (named.size() > most && std::ranges::includes(reached, named)) {
      widest = word;
      most = named.size();
    }
  }
  return widest;
}

// A surface that holds only other modules could never have had it.
bool could_hold(const SurfaceExtent& surface, std::string_view symbol) {
  return surface.roots.empty() ||
         std::ranges::any_of(surface.roots, [&](const std::string& root) { return is_within(symbol, root); });
}

}  // namespace

std::string reach_of(const ReleaseNotes& notes, const Finding& finding) {
  if (is_about_definition(finding) && !differs_by_language(finding)) return {};
  Names reached;
  for (const Occurrence& place : finding.occurrences) {
    if (place.symbol == finding.symbol) reached.insert(place.surface);
  }
  const std::vector<SurfaceExtent>& surfaces = notes.background.surfaces;
  const auto known =
      std::ranges::find_if(surfaces, [&](const SurfaceExtent& each) { return reached.contains(each.name); });
  Names all;
  for (const SurfaceExtent& surface : surfaces) {
    // A surface that is gone has no format to go by.
    if ((known == surfaces.end() || surface.format == known->format) &&
        (reached.contains(surface.name) || could_hold(surface, finding.symbol)))
      all.insert(surface.name);
  }
  if (std::ranges::includes(reached, all)) return {};

  std::set<std::string> names;
  bool only = all.size() <= 2 && !is_about_definition(finding);
  for (const std::string_view surface : reached) {
    const std::string_view word = widest_word(surface, reached, all);
    names.emplace(word);
    only |= word.find('/') != std::string_view::npos;
  }
  const std::string list = list_of({names.begin(), names.end()}, kSurfacesNamed);
  return only ? list + " only" : list;
}

}  // namespace gitapi::report
