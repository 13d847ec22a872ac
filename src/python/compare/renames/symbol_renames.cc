#include "python/compare/renames/symbol_renames.h"

#include <algorithm>
#include <map>
#include <set>

#include "gitapi/model/names.h"
#include "gitapi/model/text.h"
#include "gitapi/python/api/stability.h"
#include "python/compare/pair/reach.h"
#include "python/compare/renames/namesakes.h"
#include "python/compare/renames/stand_ins.h"
#include "python/compare/renames/symbol_candidates.h"

namespace gitapi::python::compare {
namespace {

bool any_callable(const std::vector<Symbol>& symbols) {
  return std::ranges::any_of(symbols,
                             [](const Symbol& symbol) { return symbol.kind() == Member::Kind::kCallable; });
}

// Symbols on their way to becoming pairs.
class Pool {
 public:
  Pool(std::vector<Symbol> gone, std::vector<Symbol> came)
      : gone_(std::move(gone)),
        came_(std::move(came)),
        link_(gone_.size()),
        replacement_(gone_.size()),
        came_used_(came_.size()) {}

  const std::vector<Symbol>& gone() const { return gone_; }
  const std::vector<Symbol>& came() const { return came_; }
  const Symbol* successor(std::size_t index) const {
    return link_[index] ? &came_[link_[index]->added] : nullptr;
  }
  bool is_used(std::size_t came_index) const { return came_used_[came_index]; }

  void link(match::Link link) {
    if (link_[link.removed]) return;
    if (!link.sure || came_used_[link.added])
      return replacement_[link.removed].push_back(came_[link.added].name);
    came_used_[link.added] = true;
    link_[link.removed] = std::move(link);
  }

  // Offers the unpaired symbols that `describe` has a candidate for to the general matcher.
  template <typename Describe>
  void link_by_evidence(const ApiSurface& surface, const Hints& hints, const Describe& describe) {
    const bool has_functions = any_callable(gone_) && any_callable(came_);
    std::vector<match::Candidate> candidates[2];
    std::vector<std::size_t> indexes[2];
    for (const bool added : {false, true}) {
      const std::vector<Symbol>& symbols = added ? came_ : gone_;
      for (std::size_t i = 0; i < symbols.size(); ++i) {
        if (added ? came_used_[i] : link_[i].has_value()) continue;
        if (std::optional<match::Candidate> candidate = describe(symbols[i], added)) {
          if (has_functions) add_body(symbols[i], *(added ? surface.after : surface.before).api, *candidate);
          match::add_known_rename(*candidate, symbols[i].name, added, hints.in_between);
          candidates[added].push_back(std::move(*candidate));
          indexes[added].push_back(i);
        }
      }
    }
    for (match::Link& found : match::link_renames(candidates[0], candidates[1], hints.commit_message)) {
      link({indexes[0][found.removed], indexes[1][found.added], std::move(found.evidence), found.sure});
    }
  }

  std::vector<Pair> take_pairs() {
    std::vector<Pair> pairs;
    pairs.reserve(gone_.size() + came_.size());
    for (std::size_t i = 0; i < gone_.size(); ++i) {
      if (link_[i]) {
        pairs.push_back({.before = std::move(gone_[i]),
                         .after = std::move(came_[link_[i]->added]),
                         .evidence = std::move(link_[i]->evidence)});
      } else {
        pairs.push_back({.before = std::move(gone_[i]), .replacement = std::move(replacement_[i])});
      }
    }
    for (std::size_t i = 0; i < came_.size(); ++i) {
      if (!came_used_[i]) pairs.push_back({.after = std::move(came_[i])});
    }
    return pairs;
  }

 private:
  std::vector<Symbol> gone_;
  std::vector<Symbol> came_;
  std::vector<std::optional<match::Link>> link_;
  std::vector<std::vector<std::string>> replacement_;
  std::vector<bool> came_used_;
};

bool is_numbered(const Symbol& symbol) {
  return symbol.kind() == Member::Kind::kField || symbol.kind() == Member::Kind::kEnumValue;
}

// On the wire a field is its number, so nothing else can pair two of them.
void link_by_number(Pool& pool) {
  const auto key = [](const Member& member) {
    return std::pair(*member.number, member.kind == Member::Kind::kEnumValue ? "enum " + member.type : "");
  };
  std::map<std::pair<int, std::string>, std::size_t> by_number;
  for (std::size_t i = 0; i < pool.came().size(); ++i) {
    if (is_numbered(pool.came()[i]) && pool.came()[i].member->number)
      by_number[key(*pool.came()[i].member)] = i;
  }
  for (std::size_t i = 0; i < pool.gone().size(); ++i) {
    if (!is_numbered(pool.gone()[i]) || !pool.gone()[i].member->number) continue;
    const auto same = by_number.find(key(*pool.gone()[i].member));
    if (same != by_number.end()) pool.link({i, same->second, {"same number"}, true});
  }
}

std::map<std::string_view, std::size_t> index_by_name(const std::vector<Symbol>& symbols) {
  std::map<std::string_view, std::size_t> index;
  for (std::size_t i = 0; i < symbols.size(); ++i) index[symbols[i].name] = i;
  return index;
}

void link_raw_ops(Pool& pool, const Hints& hints) {
  if (hints.of_stories.empty()) return;
  const auto came = index_by_name(pool.came());
  for (std::size_t i = 0; i < pool.gone().size(); ++i) {
    const std::string& name = pool.gone()[i].name;
    const auto renamed = hints.of_stories.find(last_part(name));
    if (!is_raw_op(name) || renamed == hints.of_stories.end()) continue;
    const auto found = came.find(std::string(parent_of(name)) + "." + renamed->second);
    if (found != came.end()) pool.link({i, found->second, {"its op was renamed"}, true});
  }
}

bool has_contents(const Symbol& symbol) {
  return symbol.kind() == Member::Kind::kModule && symbol.own && !symbol.own->members.empty();
}

// A module is renamed when most of what it held went to one new module, and makes up most of that.
void link_modules(Pool& pool) {
  const auto came = index_by_name(pool.came());
  std::map<std::string_view, std::map<std::string_view, std::size_t>> moves;
  // Backwards through sorted names, so that contents come before their module.
  for (std::size_t i = pool.gone().size(); i-- > 0;) {
    const Symbol& symbol = pool.gone()[i];
    if (has_contents(symbol)) {
      for (const auto& [target, count] : moves[symbol.name]) {
        const auto found = came.find(target);
        if (found == came.end() || !has_contents(pool.came()[found->second])) continue;
        const bool most = 2 * count > symbol.own->members.size() &&
                          2 * count >= pool.came()[found->second].own->members.size();
        if (2 * count >= symbol.own->members.size())
          pool.link({i, found->second, {"its contents moved with it"}, most});
      }
    }
    if (const Symbol* successor = pool.successor(i))
      ++moves[parent_of(symbol.name)][parent_of(successor->name)];
  }
}

// Each by its whole name and by its last.
std::set<std::string_view> implementations(PythonApi& api) {
  std::set<std::string_view> names;
  for (const Held& held : api.classes()) {
    const std::string_view name = held->implementation();
    names.insert({name, last_part(name)});
  }
  return names;
}

// Where the object was defined, if users had it already: under another of its names, or under this one,
// through a module that was an alias.
std::string former_identity(const Symbol& symbol, const ApiSurface& surface) {
  std::vector<std::string> names = surface.after.api->names_of(identity_of(symbol));
  names.resize(std::min(names.size(), kMostAliases));
  for (const std::string& name : names) {
    const std::optional<Symbol> old = reach(*surface.before.api, name);
    if (old && !old->member->facts().unlisted && old->kind() == symbol.kind())
      return std::string(identity_of(*old));
  }
  return {};
}

void link_values_and_classes(Pool& pool, const ApiSurface& surface, const Hints& hints) {
  PythonApi* const apis[2] = {surface.before.api.get(), surface.after.api.get()};
  SignatureCensus census[2];
  if (any_callable(pool.gone()) && any_callable(pool.came())) {
    for (const bool added : {false, true}) {
      for (const Held& held : apis[added]->modules()) census[added].count(*held);
    }
  }
  std::optional<std::set<std::string_view>> opposite[2];

  pool.link_by_evidence(
      surface, hints, [&](const Symbol& symbol, bool added) -> std::optional<match::Candidate> {
        if (has_contents(symbol)) return std::nullopt;
        match::Candidate candidate = candidate_for(symbol, census[added]);
        if (symbol.known().identity) {
          candidate.taken =
              !identity_of(symbol).empty() && !apis[!added]->names_of(identity_of(symbol)).empty();
          const bool may_have_moved = added && !candidate.taken && !identity_of(symbol).empty();
          if (std::string former = may_have_moved ? former_identity(symbol, surface) : ""; !former.empty()) {
            candidate.taken = true;
            candidate.traits.push_back({"same object", std::move(former), match::kProof});
          }
        } else if (symbol.own && !symbol.own->lineage.empty()) {
          if (!opposite[added]) opposite[added] = implementations(*apis[!added]);
          candidate.taken = opposite[added]->contains(symbol.own->implementation());
          candidate.class_name = last_part(symbol.own->implementation());
          candidate.is_live_alias = candidate.class_name != last_part(symbol.name) &&
                                    opposite[added]->contains(candidate.class_name);
        }
        return candidate;
      });
}

void name_aliases(std::vector<Pair>& pairs, const ApiSurface& surface) {
  std::vector<const Symbol*> gone;
  std::vector<const Symbol*> came;
  for (const Pair& pair : pairs) {
    if (!pair.after) gone.push_back(&*pair.before);
    if (!pair.before) came.push_back(&*pair.after);
  }
  const Namesakes namesakes(surface, gone, came);
  const StandIns stand_ins(*surface.after.api, gone);
  for (Pair& pair : pairs) {
    if (!pair.before) pair.alias_of = namesakes.older_name_of(*pair.after);
    if (pair.after) continue;
    if (std::vector<std::string> names = namesakes.survivors_of(*pair.before); !names.empty()) {
      pair.replacement = std::move(names);
    } else if (std::string name = stand_ins.of(*pair.before); !name.empty()) {
      pair.replacement = {std::move(name)};
    }
  }
}

}  // namespace

std::vector<Pair> link_members(std::vector<Symbol> gone, std::vector<Symbol> came, const ApiSurface& surface,
                               const Hints& hints) {
  Pool pool(std::move(gone), std::move(came));
  if (pool.gone().empty() || pool.came().empty()) return pool.take_pairs();
  link_by_number(pool);
  SignatureCensus census[2];
  census[0].count(*pool.gone().front().parent);
  census[1].count(*pool.came().front().parent);
  pool.link_by_evidence(surface, hints,
                        [&](const Symbol& symbol, bool added) -> std::optional<match::Candidate> {
                          if (is_numbered(symbol)) return std::nullopt;
                          match::Candidate candidate = candidate_for(symbol, census[added]);
                          // The class may have been renamed too, which says nothing about this member.
                          candidate.name = last_part(symbol.name);
                          return candidate;
                        });
  return pool.take_pairs();
}

std::vector<Pair> link_module_contents(std::vector<Symbol> gone, std::vector<Symbol> came,
                                       const ApiSurface& surface, const Hints& hints) {
  Pool pool(std::move(gone), std::move(came));
  if (!pool.gone().empty() && !pool.came().empty()) {
    link_raw_ops(pool, hints);
    link_values_and_classes(pool, surface, hints);
    link_modules(pool);
  }
  std::vector<Pair> pairs = pool.take_pairs();
  if (surface.before.api->exists()) name_aliases(pairs, surface);
  return pairs;
}

}  // namespace gitapi::python::compare
