// Pairs the symbols of one surface. A name shows in up to two places: as a member of its parent,
// and as a golden of its own. Both are gathered before anything is called added or removed.
#include <algorithm>
#include <map>
#include <set>

#include "gitapi/match/alignment.h"
#include "gitapi/model/text.h"
#include "gitapi/python/api/builtins.h"
#include "python/compare/pair/pair.h"
#include "python/compare/pair/reach.h"
#include "python/compare/renames/symbol_renames.h"

namespace gitapi::python::compare {
namespace {

using Symbols = std::map<std::string, Symbol, std::less<>>;

Symbol owner_symbol(const Held& held) { return {.name = held->path, .own = held}; }

Symbol member_symbol(const Symbol& parent, const PlacedMember& placed) {
  return {.name = parent.name + "." + placed.member->name,
          .member = placed.member,
          .listed_in = parent.own ? parent.own : parent.listed_in,
          .placed = &placed,
          .parent = parent.body()};
}

// A class-style golden spells fields in capitals only, so their true case is unknown.
void drop_case_twins(std::vector<Symbol>& gone, std::vector<Symbol>& came) {
  const auto key = [](const Symbol& symbol) {
    return std::pair(symbol.kind(), lower_case(symbol.member->name));
  };
  std::set<std::pair<Member::Kind, std::string>> keys[2];
  for (const Symbol& symbol : gone) keys[0].insert(key(symbol));
  for (const Symbol& symbol : came) keys[1].insert(key(symbol));
  std::erase_if(gone, [&](const Symbol& symbol) { return keys[1].contains(key(symbol)); });
  std::erase_if(came, [&](const Symbol& symbol) { return keys[0].contains(key(symbol)); });
}

// A function that becomes a class, or the reverse, is called as before: its constructor takes its place.
std::optional<Pair> as_calls(const Symbol& before, const Symbol& after) {
  const bool was_class = static_cast<bool>(before.own);
  const Symbol& function = was_class ? after : before;
  const Namespace* space = (was_class ? before : after).own.space;
  if (space == nullptr || function.kind() != Member::Kind::kCallable || function.in_class())
    return std::nullopt;
  const PlacedMember* init = space->constructor();
  if (init == nullptr) return std::nullopt;
  Member constructor = *init->member;
  if (!constructor.signature || constructor.signature->params.empty()) return std::nullopt;
  constructor.signature->params.erase(constructor.signature->params.begin());
  constructor.name = function.member->name;

  Pair pair{.before = before, .after = after};
  Symbol& type = was_class ? *pair.before : *pair.after;
  type = {.name = type.name,
          .member = std::make_shared<const Member>(std::move(constructor)),
          .listed_in = type.own,
          .placed = init,
          .parent = type.parent};
  return pair;
}

// One side of the surface while it is being paired.
struct Half {
  explicit Half(const ApiSide& side) : api(*side.api) {
    for (const Held& held : side.changed) {
      // Python 2 showed a metaclass as a member of its class. It is noise like any other metaclass.
      const std::string& path = held->path;
      if (!held->unlisted && last_part(path) != "__metaclass__") changed.try_emplace(path, held);
    }
  }

  Held space(std::string_view name) const {
    const auto found = changed.find(name);
    return found != changed.end() ? found->second : api.search(name);
  }

  // A value seldom turns out to be a class, so the folder is not searched for its golden.
  bool has_space(const Symbol& symbol, bool is_value) const {
    if (!is_value) return static_cast<bool>(space(symbol.name));
    return changed.contains(symbol.name) || api.find_public(symbol.name);
  }

  bool knows_reach(std::string_view name) const {
    const Held held = space(name);
    return held && held->known.reach;
  }

  const Member* listing(std::string_view name) const {
    const Held parent = space(parent_of(name));
    const PlacedMember* placed = parent ? parent->find(last_part(name)) : nullptr;
    return placed != nullptr ? placed->member.get() : nullptr;
  }

  // Completes a listed symbol with its golden, if only this side has that.
  void claim_space(Symbol& symbol) {
    const auto found = only_here.find(symbol.name);
    if (found == only_here.end()) return;
    symbol.own = found->second.own;
    only_here.erase(found);
  }

  PythonApi& api;
  std::map<std::string_view, Held> changed;
  Symbols only_here;  // goldens that the other side lacks, until a listing claims them
  Symbols unpaired;   // names in modules that the other side lacks
};

class SymbolPairer {
 public:
  SymbolPairer(const ApiSurface& surface, const Hints& hints)
      : surface_(surface), hints_(hints), before_(surface.before), after_(surface.after) {}

  std::vector<Pair> run() {
    std::vector<std::pair<Held, Held>> both;
    for (const auto& [path, held] : before_.changed) {
      const Held other = after_.space(path);
      if (other) both.emplace_back(held, other);
      if (!other && !after_.api.may_hide(path)) before_.only_here.emplace(path, owner_symbol(held));
    }
    for (const auto& [path, held] : after_.changed) {
      if (before_.changed.contains(path)) continue;
      const Held other = before_.space(path);
      if (other) both.emplace_back(other, held);
      if (!other && !before_.api.may_hide(path)) after_.only_here.emplace(path, owner_symbol(held));
    }
    gather_module_contents(before_);
    gather_module_contents(after_);
    for (const auto& [old_file, new_file] : both)
      add_pair({.before = owner_symbol(old_file), .after = owner_symbol(new_file)});

    settle(before_, after_);
    settle(after_, before_);
    std::erase_if(before_.unpaired, [&](const auto& entry) {
      // An import lists a module's __getattr__ to say what the source says by Traits::open.
      const bool is_hook = last_part(entry.first) == "__getattr__" && !entry.second.known().state;
      const Held owner = is_hook ? after_.space(parent_of(entry.first)) : Held{};
      return (owner && owner->known.state) || reach_.pair_if_reachable(entry.second, entry.first);
    });
    pairs_.reserve(pairs_.size() + before_.unpaired.size() + after_.unpaired.size());
    for (Pair& pair : link_module_contents(take(before_.unpaired), take(after_.unpaired), surface_, hints_)) {
      add_pair(std::move(pair));
    }
    return finish();
  }

  std::vector<Pair> run(const Held& before, const Held& after) {
    add_pair({.before = owner_symbol(before), .after = owner_symbol(after)});
    return finish();
  }

 private:
  std::vector<Pair> finish() {
    link_parameters(pairs_, surface_, hints_);
    return std::move(pairs_);
  }

  static std::vector<Symbol> take(Symbols& symbols) {
    std::vector<Symbol> list;
    list.reserve(symbols.size());
    for (auto& [name, symbol] : symbols) list.push_back(std::move(symbol));
    symbols.clear();
    return list;
  }

  static void gather_module_contents(Half& half) {
    for (const auto& [name, symbol] : half.only_here) {
      if (symbol.kind() != Member::Kind::kModule) continue;
      for (const PlacedMember& placed : symbol.own->members) {
        Symbol member = member_symbol(symbol, placed);
        half.unpaired.emplace(member.name, std::move(member));
      }
    }
  }

  void add_one_sided(const Half& half, Symbol symbol, Pair pair) {
    (&half == &before_ ? pair.before : pair.after) = std::move(symbol);
    pairs_.push_back(std::move(pair));
  }

  void add_pair(Pair pair) {
    if (pair.before && pair.after) {
      pair.calls = align_calls(*pair.before, *pair.after);
      if (pair.before->body() != nullptr && pair.after->body() != nullptr) {
        // The contents of a renamed module are in the pool already.
        if (pair.evidence.empty() || pair.after->kind() != Member::Kind::kModule)
          pair_members(*pair.before, *pair.after);
      }
    }
    pairs_.push_back(std::move(pair));
  }

  void pair_members(const Symbol& before, const Symbol& after) {
    const Namespace& old_body = *before.body();
    const Namespace& new_body = *after.body();
    std::vector<Symbol> gone;
    std::vector<Symbol> came;
    auto left = old_body.members.begin();
    auto right = new_body.members.begin();
    while (left != old_body.members.end() || right != new_body.members.end()) {
      const int order = left == old_body.members.end()    ? 1
                        : right == new_body.members.end() ? -1
                        : left->member == right->member   ? 0
                                                          : left->member->name.compare(right->member->name);
      if (order < 0) gone.push_back(member_symbol(before, *left));
      if (order > 0) came.push_back(member_symbol(after, *right));
      const bool class_moved =
          order == 0 && left->member->kind == Member::Kind::kClass && before.name != after.name;
      if (order == 0 && (class_moved || *left->member != *right->member)) {
        pair_listed(member_symbol(before, *left), member_symbol(after, *right));
      }
      if (order <= 0) ++left;
      if (order >= 0) ++right;
    }
    if (old_body.class_style != new_body.class_style) drop_case_twins(gone, came);

    if (old_body.body == Namespace::Body::kModule && new_body.body == Namespace::Body::kModule) {
      for (Symbol& symbol : gone) before_.unpaired.emplace(symbol.name, std::move(symbol));
      for (Symbol& symbol : came) after_.unpaired.emplace(symbol.name, std::move(symbol));
      if ((old_body.known & new_body.known).exports) reach_.pair_submodules(before, after);
      return;
    }
    for (Symbol& symbol : gone) before_.claim_space(symbol);
    for (Symbol& symbol : came) after_.claim_space(symbol);
    std::erase_if(gone, [&](const Symbol& symbol) {
      return reach_.pair_if_reachable(symbol, after.name + "." + symbol.member->name) ||
             pair_if_inherited(symbol, new_body);
    });
    for (Pair& pair : link_members(std::move(gone), std::move(came), surface_, hints_)) {
      pair.owner_before = &old_body;
      pair.owner_after = &new_body;
      add_pair(std::move(pair));
    }
    pair_constructors(before, after);
  }

  // The call of a class is the same whether __init__ or __new__ takes it.
  void pair_constructors(const Symbol& before, const Symbol& after) {
    const PlacedMember* was = before.body()->constructor();
    const PlacedMember* now = after.body()->constructor();
    if (was == nullptr || now == nullptr || was->member->name == now->member->name) return;
    if (has_hidden_signature(*was->member, true) || has_hidden_signature(*now->member, true)) return;
    add_pair({.before = member_symbol(before, *was), .after = member_symbol(after, *now)});
  }

  // Not every reader lists what a class inherits from outside.
  bool pair_if_inherited(const Symbol& symbol, const Namespace& owner) {
    if (owner.known.traits) return is_still_inherited(*symbol.member, owner);
    if (owner.known.inherited || owner.body != Namespace::Body::kClass ||
        builtin_supplier(owner, *symbol.member).empty())
      return false;
    pairs_.push_back({.before = symbol, .extent = Pair::Extent::kInherited, .owner_after = &owner});
    return true;
  }

  static bool becomes_foreign_class(const Symbol& before, const Symbol& after) {
    return after.kind() == Member::Kind::kClass && after.member->facts().foreign &&
           !before.member->facts().foreign;
  }

  void pair_listed(Symbol before, Symbol after) {
    // A function that becomes a class gains a golden, which is part of the same change.
    const bool replaced = before.kind() != after.kind() || becomes_foreign_class(before, after);
    if (replaced || before.name != after.name) {
      before_.claim_space(before);
      after_.claim_space(after);
    }
    if ((before.known() & after.known()).identity) {
      if (replaced) return reach_.pair(before, std::move(after));
      return add_pair({.before = std::move(before), .after = std::move(after)});
    }
    // An unusual metaclass passes for an attribute's type, but only a class has a golden.
    const bool unsure = before.kind() == Member::Kind::kAttribute || after.kind() == Member::Kind::kAttribute;
    const bool are_values = before.kind() == after.kind();
    if (unsure && before.name == after.name && before_.has_space(before, are_values) &&
        after_.has_space(after, are_values)) {
      return;
    }
    std::optional<Pair> call = as_calls(before, after);
    add_pair({.before = std::move(before), .after = std::move(after)});
    if (call) add_pair(std::move(*call));
  }

  // The nearest class above `name` that only this side has. Its members come and go with it.
  static bool comes_with_class(const Half& half, const Half& other, std::string_view name) {
    for (name = parent_of(name); !name.empty(); name = parent_of(name)) {
      const auto held = half.changed.find(name);
      if (held == half.changed.end() || held->second->body == Namespace::Body::kModule) continue;
      if (!other.space(name)) return true;
    }
    return false;
  }

  // Joins listings with goldens, and sets aside the names that the other side has in some form.
  void settle(Half& half, const Half& other) {
    for (auto& [name, symbol] : half.unpaired) half.claim_space(symbol);
    std::vector<std::string> still_listed;
    for (auto at = half.only_here.begin(); at != half.only_here.end();) {
      auto& [name, symbol] = *at;
      if (comes_with_class(half, other, name)) {
        ++at;
        continue;
      }
      // A module that gains its golden has contents that are new, as far as anyone can tell.
      const bool gains_module = &half == &after_ && symbol.kind() == Member::Kind::kModule;
      // A recording lists and describes at once, so a golden that goes has taken its contents along.
      const bool lost_recording =
          &half == &before_ && symbol.known().reach && other.knows_reach(parent_of(name));
      if (!lost_recording && other.listing(name) != nullptr && !other.unpaired.contains(name)) {
        if (!gains_module) still_listed.push_back(name);
        if (!gains_module || symbol.own->members.empty())
          add_one_sided(half, symbol, {.extent = Pair::Extent::kContentsAlone, .still_listed = name});
      } else if (!other.api.may_hide(parent_of(name)) || half.listing(name) != nullptr) {
        half.unpaired.emplace(name, symbol);
      }
      at = half.only_here.erase(at);
    }
    std::erase_if(half.unpaired, [&](const auto& entry) {
      const auto& [name, symbol] = entry;
      for (std::string_view above = parent_of(name); !above.empty(); above = parent_of(above)) {
        if (!std::ranges::binary_search(still_listed, above)) continue;
        add_one_sided(half, symbol,
                      {.extent = Pair::Extent::kContentsAlone, .still_listed = std::string(above)});
        return true;
      }
      const bool is_value = symbol.kind() == Member::Kind::kAttribute;
      const bool keeps_space = !symbol.own && symbol.kind() != Member::Kind::kCallable &&
                               other.has_space(symbol, is_value) && half.has_space(symbol, is_value);
      if (keeps_space) add_one_sided(half, symbol, {.extent = Pair::Extent::kListingAlone});
      return keeps_space;
    });
  }

  const ApiSurface& surface_;
  const Hints& hints_;
  Half before_;
  Half after_;
  std::vector<Pair> pairs_;
  ReachPairer reach_{surface_, pairs_};
};

}  // namespace

std::vector<Pair> pair_classes(const Held& before, const Held& after, const ApiSurface& surface,
                               const Hints& hints) {
  const ApiSurface alone{surface.name, {surface.before.api}, {surface.after.api}};
  return SymbolPairer(alone, hints).run(before, after);
}

std::vector<Pair> pair_symbols(const ApiSurface& surface, const Hints& hints) {
  return SymbolPairer(surface, hints).run();
}

}  // namespace gitapi::python::compare
