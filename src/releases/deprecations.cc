#include "gitapi/releases/deprecations.h"

#include <algorithm>
#include <ctime>
#include <set>

#include "gitapi/model/text.h"
#include "gitapi/releases/surface_releases.h"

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
    if (listed.surface == surface || (listed.subject == Subject::kDefinition && listed.deprecation))
      here.push_back(&listed);
  }
  if (here.empty() && !all.empty() &&
      std::ranges::count(listing.symbols, surface, &ListedSymbol::surface) == 0)
    return all;
  const auto marked = std::ranges::find_if(here, [](const ListedSymbol* listed) {
    return listed->subject == Subject::kDefinition && listed->deprecation;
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
      if (!thing.part.empty() && listed->subject != Subject::kDefinition)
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

std::map<std::string, std::size_t> keep_removable(engine::Engine& engine,
                                                  const std::optional<ObjectId>& commit,
                                                  std::vector<ListedSymbol>& symbols) {
  const auto is_unmarked = [](const ListedSymbol& listed) {
    return !listed.deprecation && listed.deprecated_parts.empty();
  };
  std::erase_if(symbols, is_unmarked);
  const policy::Policy& policy = engine.settings().policy;
  if (!commit || policy.gate.deprecated_for == 0 || symbols.empty()) return {};
  const git::Repository& repository = engine.repository();
  const SurfaceReleases tags(repository, repository.commit(*commit).tree, policy.tag_prefix);
  Deprecations deprecations(engine, policy.gate.deprecated_for);
  std::map<const Releases*, const Release*> latest;
  for (const Releases* family : tags.all()) latest[family] = family->last_before(*commit, std::time(nullptr));
  std::map<std::string, std::set<std::string>> waiting;
  for (ListedSymbol& listed : symbols) {
    const std::vector<const Releases*> families = tags.of({listed.surface, listed.file, listed.symbol});
    const Release* release = families.empty() ? nullptr : latest.at(families.front());
    const auto must_stay = [&](const std::string& part) {
      const Removable thing{listed.symbol, listed.surface, listed.overload, part};
      const Notice notice =
          release != nullptr ? deprecations.notice_of(thing, *families.front(), *release) : Notice();
      if (notice.releases >= policy.gate.deprecated_for) return false;
      waiting[notice.enough_in].insert(listed.symbol + listed.overload + ' ' + part);
      return true;
    };
    if (listed.deprecation && must_stay("")) listed.deprecation.reset();
    std::erase_if(listed.deprecated_parts, must_stay);
  }
  std::erase_if(symbols, is_unmarked);
  std::map<std::string, std::size_t> counts;
  for (const auto& [release, names] : waiting) counts[release] = names.size();
  return counts;
}

}  // namespace gitapi::releases
