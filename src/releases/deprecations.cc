#include "gitapi/releases/deprecations.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi::releases {
namespace {

std::string_view symbol_of(const ListedSymbol& listed) { return listed.symbol; }

// The surface may have had another name. An op is one thing, whichever of its files deprecates it.
std::vector<const ListedSymbol*> records_of(const engine::Listing& listing, std::string_view symbol,
                                            std::string_view surface) {
  std::vector<const ListedSymbol*> all;
  std::vector<const ListedSymbol*> here;
  for (const ListedSymbol& listed : listed_as(listing, symbol)) {
    all.push_back(&listed);
    if (listed.surface == surface || (listed.subject == Subject::kOp && listed.deprecation))
      here.push_back(&listed);
  }
  if (here.empty() && !all.empty() &&
      std::ranges::count(listing.symbols, surface, &ListedSymbol::surface) == 0)
    return all;
  const auto marked = std::ranges::find_if(here, [](const ListedSymbol* listed) {
    return listed->subject == Subject::kOp && listed->deprecation;
  });
  return marked == here.end() ? here : std::vector{*marked};
}

// A module is given up by deprecating all that it offers.
bool has_only_deprecated(const engine::Listing& listing, const ListedSymbol& module) {
  const std::string start = module.symbol + '.';
  bool any = false;
  for (auto inner = std::ranges::lower_bound(listing.symbols, start, {}, &ListedSymbol::symbol);
       inner != listing.symbols.end() && inner->symbol.starts_with(start); ++inner) {
    if (inner->unlisted || inner->surface != module.surface || parent_of(inner->symbol) != module.symbol)
      continue;
    if (!inner->deprecation && !(inner->subject == Subject::kModule && has_only_deprecated(listing, *inner)))
      return false;
    any = true;
  }
  return any;
}

}  // namespace

std::span<const ListedSymbol> listed_as(const engine::Listing& listing, std::string_view symbol) {
  return {std::ranges::lower_bound(listing.symbols, symbol, {}, symbol_of),
          std::ranges::upper_bound(listing.symbols, symbol, {}, symbol_of)};
}

bool is_deprecated(const engine::Listing& listing, const Removable& thing) {
  for (std::string_view name = thing.symbol; !name.empty(); name = parent_of(name)) {
    const bool is_itself = name == thing.symbol;
    std::vector<const ListedSymbol*> records = records_of(listing, name, thing.surface);
    if (is_itself && !thing.overload.empty())
      std::erase_if(records, [&](const ListedSymbol* listed) { return listed->overload != thing.overload; });
    const auto is_marked = [&](const ListedSymbol* listed) {
      // What stays in a deprecated function still has to work as it did.
      if (!thing.part.empty() && listed->subject != Subject::kOp)
        return is_itself && std::ranges::count(listed->deprecated_parts, thing.part) > 0;
      return listed->deprecation || std::ranges::count(listed->deprecated_parts, thing.part) > 0 ||
             (is_itself && listed->subject == Subject::kModule && has_only_deprecated(listing, *listed));
    };
    if (!records.empty() && std::ranges::all_of(records, is_marked)) return true;
  }
  return false;
}

const engine::Listing& Deprecations::listing(const ObjectId& tree) {
  auto known = listings_.find(tree);
  if (known == listings_.end()) known = listings_.emplace(tree, engine_.list(tree)).first;
  return known->second;
}

// The first final release of each series, newest first: a patch release announces nothing.
const std::vector<const Release*>& Deprecations::feature_releases(const Releases& releases,
                                                                  const Release& latest) {
  const auto [known, is_new] = features_.try_emplace(&latest);
  std::vector<const Release*>& found = known->second;
  if (!is_new) return found;
  for (const Release* release = &latest; release != nullptr && release->version.is_final();
       release = releases.before(*release)) {
    if (!found.empty() && is_same_series(found.back()->version, release->version)) {
      found.back() = release;
    } else if (found.size() < wanted_) {
      found.push_back(release);
    } else {
      break;
    }
  }
  return found;
}

Notice Deprecations::notice_of(const Removable& thing, const Releases& releases, const Release& latest) {
  const auto warns = [&](const Release& release) {
    return is_deprecated(listing(engine_.repository().commit(release.commit).tree), thing);
  };
  Notice notice;
  if (warns(latest)) {
    for (const Release* release : feature_releases(releases, latest)) {
      if (!warns(*release)) break;
      ++notice.releases;
      notice.since = release->tag;
    }
  }
  Version next = latest.version;
  for (unsigned count = notice.releases; count < wanted_; ++count) {
    next = next_version(next, Bump::kMinor);
    notice.enough_in = final_tag(next);
  }
  return notice;
}

}  // namespace gitapi::releases
