#include "python/compare/pair/reach.h"

#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"
#include "gitapi/python/api/builtins.h"

namespace gitapi::python::compare {
namespace {

void attach_space(PythonApi& api, Symbol& symbol, const std::string& path) {
  const Member::Kind kind = symbol.member->kind;
  if (symbol.own || (kind != Member::Kind::kClass && kind != Member::Kind::kModule)) return;
  const std::string& see = symbol.member->facts().see;
  symbol.own = api.find(see.empty() ? path : see);
}

std::optional<Symbol> reach_in(PythonApi& api, const Held& owner, const std::string& name) {
  if (!owner) return std::nullopt;
  const Namespace& space = *owner;
  const PlacedMember* placed = space.find_reachable(last_part(name));
  if (placed == nullptr) return std::nullopt;
  Symbol symbol{
      .name = name, .member = placed->member, .listed_in = owner, .placed = placed, .parent = &space};
  attach_space(api, symbol, space.path + "." + placed->member->name);
  return symbol;
}

// The policy keeps it from being recorded, so nothing is known of what it holds.
bool is_excluded_module(const std::optional<Symbol>& symbol) {
  if (!symbol || symbol->own || symbol->kind() != Member::Kind::kModule) return false;
  const Facts& facts = symbol->member->facts();
  return facts.unlisted && !facts.foreign && facts.origin == symbol->name;
}

// A class as the function that makes its instances, or a function as it is.
std::optional<Symbol> as_function(Symbol symbol) {
  if (symbol.kind() == Member::Kind::kCallable) return symbol;
  if (symbol.kind() != Member::Kind::kClass) return std::nullopt;
  const PlacedMember* init = symbol.own ? symbol.own->find("__init__") : nullptr;
  if (init == nullptr && symbol.own) return std::nullopt;
  Member function = init != nullptr ? *init->member : *symbol.member;
  if (init != nullptr) {
    if (function.signature && !function.signature->params.empty())
      function.signature->params.erase(function.signature->params.begin());
    symbol.listed_in = symbol.own;
    symbol.placed = init;
  }
  function.name = last_part(symbol.name);
  function.kind = Member::Kind::kCallable;
  // All else is judged of the class itself.
  function.set_facts({.known = symbol.known(),
                      .stands_for_class = true,
                      .foreign = function.facts().foreign,
                      .origin = function.facts().origin});
  return Symbol{.name = symbol.name,
                .member = std::make_shared<const Member>(std::move(function)),
                .listed_in = symbol.listed_in,
                .placed = symbol.placed};
}

}  // namespace

std::optional<Symbol> reach(PythonApi& api, const std::string& name) {
  std::optional<Symbol> found;
  for (std::size_t dot = name.find('.'); dot != std::string::npos;) {
    Held owner = api.find(std::string_view(name).substr(0, dot));
    if (!owner && found) owner = found->own;
    dot = name.find('.', dot + 1);
    found = reach_in(api, owner, name.substr(0, dot));
  }
  return found;
}

bool is_still_inherited(const Member& member, const Namespace& owner) {
  if (owner.body != Namespace::Body::kClass) return false;
  if (is_spare_override(member) || (member.facts().overrides && owner.traits().unknown_base)) return true;
  const std::string_view supplier = builtin_supplier(owner, member);
  return !supplier.empty() && (supplier != "object" || member.name == "__new__");
}

bool ReachPairer::pair_if_reachable(const Symbol& before, const std::string& name) {
  if (!before.known().reach) return false;
  PythonApi& api = *surface_.after.api;
  const std::optional<Symbol> after = reach(api, name);
  if (!after) {
    if (api.find(parent_of(name))) return false;
    for (std::string_view above = parent_of(name); !above.empty(); above = parent_of(above)) {
      if (is_excluded_module(reach(api, std::string(above)))) return true;
    }
    return false;
  }
  // Something else of that name does not let a module be imported.
  const bool has_contents = before.own && before.kind() == Member::Kind::kModule;
  const bool still_has = after->own && after->kind() == Member::Kind::kModule;
  if (has_contents && !still_has && !is_excluded_module(after)) return false;
  pair(before, *after);
  return true;
}

void ReachPairer::pair(const Symbol& before, Symbol after) {
  attach_space(*surface_.after.api, after, after.name);
  add(before, after);
  const bool was_class = before.kind() == Member::Kind::kClass;
  const bool is_class = after.kind() == Member::Kind::kClass;
  if (after.member->facts().unsettled) return;
  if (was_class && before.own) {
    if (is_class && after.own) return pair_members(before, after);
    if (after.kind() == Member::Kind::kCallable) pair_members(before, after);
    if (after.kind() == Member::Kind::kAttribute && after.member->form == Member::Form::kTypeAlias) {
      // An alias such as Box[int] has the members of the class that it stands for, and no others.
      Symbol alias = after;
      const std::string& see = after.member->facts().see;
      if (!see.empty()) alias.own = surface_.after.api->find(see);
      pair_members(before, alias);
    }
    if (is_class)
      pairs_.push_back(
          {.before = before, .extent = Pair::Extent::kContentsAlone, .still_listed = before.name});
  }
  if ((!was_class && !is_class) || before.in_class() || after.in_class()) return;
  const std::optional<Symbol> old_call = as_function(before);
  const std::optional<Symbol> new_call = as_function(after);
  if (old_call && new_call) add(*old_call, *new_call);
}

void ReachPairer::pair_submodules(const Symbol& before, const Symbol& after) {
  for (const PlacedMember& placed : before.own->unlisted_members) {
    const Member& member = *placed.member;
    if (member.kind != Member::Kind::kModule || member.facts().foreign) continue;
    const PlacedMember* other = after.own->find_reachable(member.name);
    const std::string name = before.name + "." + member.name;
    if (member.facts().origin != name || (other != nullptr && *other->member == member)) continue;
    if (!surface_.before.api->find_public(name) || !surface_.after.api->find_public(name)) continue;
    const Symbol was{name, placed.member, before.own, &placed, before.own.space};
    if (other == nullptr) {
      pairs_.push_back({.before = was, .extent = Pair::Extent::kListingAlone});
    } else if (other->member->kind == Member::Kind::kModule) {
      add(was, *reach_in(*surface_.after.api, after.own, name));
    }
  }
}

void ReachPairer::add(const Symbol& before, const Symbol& after) {
  pairs_.push_back({.before = before, .after = after, .calls = align_calls(before, after)});
}

// What the class has gained is left to the name under which it is public.
void ReachPairer::pair_members(const Symbol& before, const Symbol& after) {
  if (depth_ == kMaxNesting) return;
  ++depth_;
  for (const PlacedMember& placed : before.own->members) {
    const std::string ending = "." + placed.member->name;
    Symbol was = *reach_in(*surface_.before.api, before.own, before.name + ending);
    // A class that is only referred to is compared under its own name.
    if (!was.member->facts().see.empty()) was.own = {};
    if (const std::optional<Symbol> now = reach_in(*surface_.after.api, after.own, after.name + ending)) {
      pair(was, *now);
    } else if (placed.member->name != "__init__") {
      const Namespace* owner = after.own && after.own->known.traits ? after.own.space : nullptr;
      if (owner != nullptr ? is_still_inherited(*placed.member, *owner) : is_spare_override(*placed.member))
        continue;
      pairs_.push_back({.before = std::move(was), .owner_after = owner});
    }
  }
  --depth_;
}

}  // namespace gitapi::python::compare
