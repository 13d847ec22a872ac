#include "impact/judge/fates/changes.h"

#include <algorithm>
#include <tuple>

#include "gitapi/model/text.h"
#include "gitapi/python/api/operators.h"
#include "impact/judge/fates/proof.h"

namespace gitapi::impact {

Changes::Changes(const std::vector<Finding>& findings, const std::string& surface, const Symbols& before,
                 const Api& after)
    : surface_(surface), before_(before), after_api_(after), after_(after.surface(surface)) {
  for (const Finding& finding : findings) {
    if (finding.severity < Severity::kRisky || finding.rule->is_about_definition()) continue;
    for (const Occurrence& place : finding.occurrences) {
      if (place.surface != surface) continue;
      const Reach reach{&finding, &place};
      if (reach.rule().is(Subject::kBase, Event::kRemoved)) lost_bases_.push_back(reach);
      if (reach.takes_name()) {
        note_lost_members(taken_.emplace(place.from.empty() ? place.symbol : place.from, reach).first->first,
                          reach);
      } else {
        others_.emplace(place.symbol, reach);
        note_changed_method(reach);
      }
    }
  }
}

void Changes::note_lost_members(const std::string& name, const Reach& taken) {
  if (taken.rule().subject == Subject::kModule || taken.rule().subject == Subject::kFunction) return;
  const Symbol* gone = before_.find(name);
  if (gone == nullptr) return;
  if (gone->is_member() && !python::is_special_name(last_part(name))) {
    ChangedMembers& members = changed_members_[std::string(last_part(name))];
    members.loss = taken.finding;
    if (taken.finding->severity == Severity::kBreaking) members.taken.push_back(gone);
  }
  if (!gone->space || !taken.rule().is(Subject::kClass, Event::kRemoved)) return;
  for (const python::PlacedMember& placed : gone->space->members) {
    if (python::is_special_name(placed.member->name)) continue;
    const Finding*& loss = changed_members_[placed.member->name].loss;
    if (loss == nullptr) loss = taken.finding;
  }
}

void Changes::note_changed_method(const Reach& reach) {
  const std::string_view name = last_part(reach.place->symbol);
  if (reach.finding->severity != Severity::kBreaking || reach.rule().subject != Subject::kParam ||
      python::is_special_name(name))
    return;
  const Symbol* method = before_.find(reach.place->symbol);
  if (method == nullptr || method->subject != Subject::kMethod) return;
  // One of the classes that inherit it stands for all.
  std::vector<const Symbol*>& methods = changed_members_[std::string(name)].called_anew;
  if (std::ranges::count(methods, method->signature, &Symbol::signature) == 0) methods.push_back(method);
}

const Symbol* Changes::find_after(std::string_view name) const {
  return after_ != nullptr ? after_->find(name) : nullptr;
}

const Changes::Fate& Changes::of(const Symbol& symbol) const {
  const auto lock = lock_library();
  if (const auto known = fates_.find(&symbol); known != fates_.end()) return known->second;
  return fates_.emplace(&symbol, fate_of(symbol)).first->second;
}

Changes::Fate Changes::fate_of(const Symbol& symbol) const {
  Fate fate{.new_name = symbol.name};
  if (symbol.owner != nullptr) {
    fate.new_name = of(*symbol.owner).new_name;
    if (fate.new_name) *fate.new_name += symbol.name.substr(symbol.owner->name.size());
  }
  fate.taken = name_taken(symbol, fate.new_name);
  if (fate.taken) {
    fate.now = successor(symbol, *fate.taken);
    fate.new_name = fate.now != nullptr ? std::optional(fate.now->name) : std::nullopt;
  } else if (fate.new_name) {
    fate.now = find_after(*fate.new_name);
  }
  fate.others = findings_on(symbol, fate.new_name.value_or(symbol.name));
  if (fate.others.empty() && fate.new_name != symbol.name) fate.others = findings_on(symbol, symbol.name);
  if (fate.others.empty() && fate.now != nullptr && (symbol.is_unpromised() || fate.now->is_unpromised()))
    fate.others = extras_.between(symbol, *fate.now);
  return fate;
}

// `name_now` is what it would be called, had it stayed in its owner.
std::optional<Reach> Changes::name_taken(const Symbol& symbol,
                                         const std::optional<std::string>& name_now) const {
  auto found = taken_.find(symbol.name);
  // A class that lives on under another name may have lost the member under that name.
  if (found == taken_.end() && symbol.is_member() && name_now) found = taken_.find(*name_now);
  if (found != taken_.end()) return found->second;
  if (symbol.owner == nullptr || !name_now || find_after(*name_now) != nullptr) return std::nullopt;
  const Symbol* owner = of(*symbol.owner).now;
  if (owner == nullptr || owner->find(last_part(symbol.name)) != nullptr) return std::nullopt;
  return symbol.is_unpromised() || owner->is_unpromised() ? extras_.removal(symbol, *owner) : std::nullopt;
}

// What it was renamed to, or the plainest name that the same object keeps.
const Symbol* Changes::successor(const Symbol& gone, const Reach& taken) const {
  std::vector<const Symbol*> proved;
  const Symbol* renamed = taken.rule().event == Event::kRenamed ? find_after(taken.place->symbol) : nullptr;
  if (renamed != nullptr && is_proved_rename(gone, *renamed)) proved.push_back(renamed);
  // A package may have dozens of names for one object, of which a finding gives a few.
  std::vector<const Symbol*> others = before_.names_of(gone);
  for (const std::string& name : taken.edit().replacement) others.push_back(before_.find(name));
  for (const Symbol* other : others) {
    if (other == nullptr || !was_same_object(gone, *other) || taken_.contains(other->name)) continue;
    const Symbol* kept = find_after(other->name);
    if (kept != nullptr && (gone.is_member() ? other->owner == gone.owner : !kept->is_member()))
      proved.push_back(kept);
  }
  std::erase_if(proved, [](const Symbol* one) { return !may_be_written(*one); });
  if (proved.empty()) return nullptr;
  const auto rank = [&](const Symbol* one) {
    return std::tuple(parent_of(one->name) == parent_of(gone.name),
                      last_part(one->name) == last_part(gone.name),
                      last_part(one->identity()) == last_part(one->name));
  };
  return std::ranges::min(proved, [&](const Symbol* a, const Symbol* b) {
    return rank(a) == rank(b) ? is_plainer_name(a->name, b->name) : rank(a) > rank(b);
  });
}

std::vector<Reach> Changes::findings_on(const Symbol& symbol, const std::string& name) const {
  const auto named = [](const Parameter& param) { return std::tie(param.name, param.default_value); };
  std::vector<Reach> found;
  const auto [first, end] = others_.equal_range(name);
  for (auto at = first; at != end; ++at) {
    // A finding goes by the new name, which another function may have moved to.
    const SpelledSignature& was = at->second.edit().signature_before;
    if (name == symbol.name || symbol.signature.empty() || was.empty() ||
        std::ranges::equal(symbol.signature.params(), was.params(), {}, named, named))
      found.push_back(at->second);
  }
  return found;
}

std::vector<std::string> Changes::suggestions(const Symbol& symbol) const {
  std::vector<std::string> names;
  const std::optional<Reach>& taken = of(symbol).taken;
  if (!taken || after_ == nullptr) return names;
  std::vector<std::string> candidates = taken->edit().replacement;
  if (taken->rule().event == Event::kRenamed) candidates.insert(candidates.begin(), taken->place->symbol);
  for (const std::string& name : candidates) {
    const Symbol* best = find_after(name);
    if (best == nullptr) continue;
    for (const Symbol* other : after_->names_of(*best)) {
      if (may_be_written(*other) && (!may_be_written(*best) || is_plainer_name(other->name, best->name)))
        best = other;
    }
    if (!best->is_unlisted() && best->facts().deprecated.empty() &&
        std::ranges::count(names, best->name) == 0)
      names.push_back(best->name);
  }
  return names;
}

std::pair<const Symbol*, std::string> Changes::kept_elsewhere(const Symbol& symbol) const {
  const std::size_t dot = std::min(symbol.name.find('.'), symbol.name.size());
  const std::string compat = symbol.name.substr(0, dot) + ".compat";
  if (find_after(compat) == nullptr) return {};
  for (const Symbols& other : after_api_.surfaces()) {
    if (const Symbol* kept = &other != after_ ? other.find(symbol.name) : nullptr)
      return {kept, compat + '.' + std::string(last_part(other.name(), '/')) + symbol.name.substr(dot)};
  }
  return {};
}

const std::vector<Reach>& Changes::under(const Symbol& symbol) const {
  const auto lock = lock_library();
  const auto [entry, is_new] = under_.try_emplace(&symbol);
  std::vector<Reach>& found = entry->second;
  if (!is_new) return found;
  const auto add = [&](const auto& table, const std::string& owner) {
    for (auto at = table.lower_bound(owner + '.'); at != table.end() && is_within(at->first, owner); ++at) {
      if (parent_of(at->first) == owner) found.push_back(at->second);
    }
  };
  add(taken_, symbol.name);
  add(others_, of(symbol).new_name.value_or(symbol.name));
  return found;
}

std::deque<Changes> changes_by_surface(const std::vector<Finding>& findings, const Api& before,
                                       const Api& after) {
  std::deque<Changes> all;
  for (const Symbols& old : before.surfaces()) {
    const std::size_t known = all.size();
    const Symbols* same = after.surface(old.name());
    for (const Symbols& now : after.surfaces()) {
      const auto is_shared = [&](const auto& root) {
        return old.find(root.first) != nullptr && now.find(root.first) != nullptr;
      };
      const bool took_over = same == nullptr && before.surface(now.name()) == nullptr &&
                             std::ranges::any_of(before.roots(), is_shared);
      if (&now == same || took_over) all.emplace_back(findings, now.name(), old, after);
    }
    const auto is_named = [&](const Finding& finding) {
      return std::ranges::count(finding.surfaces, old.name()) > 0;
    };
    if (all.size() == known || (same == nullptr && std::ranges::any_of(findings, is_named)))
      all.emplace_back(findings, old.name(), old, after);
  }
  return all;
}

}  // namespace gitapi::impact
