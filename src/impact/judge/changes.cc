#include "impact/judge/changes.h"

#include <algorithm>
#include <tuple>

#include "gitapi/model/text.h"
#include "impact/judge/proof.h"

namespace gitapi::impact {

bool Reach::takes_name() const {
  return rule().subject <= Subject::kSymbol &&
         (rule().event == Event::kRemoved || rule().event == Event::kRenamed);
}

Changes::Changes(const std::vector<Finding>& findings, const std::string& surface, const Symbols& before,
                 const Api& after)
    : surface_(surface), before_(before), after_api_(after), after_(after.surface(surface)) {
  for (const Finding& finding : findings) {
    if (finding.severity < Severity::kRisky || finding.rule->is_about_op()) continue;
    for (const Occurrence& place : finding.occurrences) {
      if (place.surface != surface) continue;
      const Reach reach{&finding, &place};
      if (reach.takes_name()) {
        taken_.emplace(place.from.empty() ? place.symbol : place.from, reach);
      } else {
        others_.emplace(place.symbol, reach);
      }
    }
  }
}

const ListedSymbol* Changes::find_after(std::string_view name) const {
  return after_ != nullptr ? after_->find(name) : nullptr;
}

std::string Changes::compatible_name(const std::string& symbol) const {
  const std::size_t dot = std::min(symbol.find('.'), symbol.size());
  const std::string compat = symbol.substr(0, dot) + ".compat";
  for (const Symbols& other : after_api_.surfaces()) {
    if (other.find(symbol) != nullptr && find_after(compat) != nullptr)
      return compat + '.' + std::string(last_part(other.surface, '/')) + symbol.substr(dot);
  }
  return {};
}

const Reach* Changes::name_taken(const std::string& symbol) const {
  const auto found = taken_.find(symbol);
  if (found != taken_.end()) return &found->second;
  // A class that lives on under another name may have lost the member under that name.
  if (!before_.is_member(symbol)) return nullptr;
  const std::string owner(parent_of(symbol));
  const std::string now = new_name(owner).value_or(owner);
  const auto moved = taken_.find(now + symbol.substr(owner.size()));
  return moved == taken_.end() ? nullptr : &moved->second;
}

const std::vector<std::string>& Changes::suggestions(const std::string& symbol, const Reach& taken) const {
  const auto [entry, is_new] = suggestions_.try_emplace(symbol);
  std::vector<std::string>& names = entry->second;
  if (!is_new || after_ == nullptr) return names;
  std::vector<std::string> candidates = taken.edit().replacement;
  if (taken.rule().event == Event::kRenamed) candidates.insert(candidates.begin(), taken.place->symbol);
  for (const std::string& name : candidates) {
    const ListedSymbol* best = find_after(name);
    if (best == nullptr) continue;
    for (const ListedSymbol* other : after_->names_of(*best)) {
      if (may_be_written(*after_, other->symbol) &&
          (!may_be_written(*after_, best->symbol) || is_plainer_name(other->symbol, best->symbol)))
        best = other;
    }
    if (!best->unlisted && !best->deprecation && std::ranges::count(names, best->symbol) == 0)
      names.push_back(best->symbol);
  }
  return names;
}

std::optional<std::string> Changes::successor(const std::string& symbol, const Reach& taken) const {
  const ListedSymbol* gone = before_.find(symbol);
  if (gone == nullptr || after_ == nullptr) return std::nullopt;
  std::vector<const ListedSymbol*> proved;
  const auto add_near = [&](const ListedSymbol* one) {
    if (one != nullptr && (before_.is_member(symbol) ? parent_of(one->symbol) == parent_of(symbol)
                                                     : !after_->is_member(one->symbol)))
      proved.push_back(one);
  };
  const ListedSymbol* renamed =
      taken.rule().event == Event::kRenamed ? find_after(taken.place->symbol) : nullptr;
  if (renamed != nullptr && is_proved_rename(before_, *after_, *gone, *renamed)) proved.push_back(renamed);
  for (const std::string& name : taken.edit().replacement) {
    const ListedSymbol* other = before_.find(name);
    if (other != nullptr && was_same_object(before_, *gone, *other)) add_near(find_after(name));
  }
  // A package may have dozens of names for one object, of which a finding gives a few.
  for (const ListedSymbol* other : before_.names_of(*gone)) {
    if (was_same_object(before_, *gone, *other)) add_near(find_after(other->symbol));
  }
  std::erase_if(proved, [&](const ListedSymbol* one) { return !may_be_written(*after_, one->symbol); });
  if (proved.empty()) return std::nullopt;
  const auto rank = [&](const ListedSymbol* one) {
    const bool is_own_name = !one->lineage.empty() && one->lineage.front() == one->symbol;
    return std::tuple(last_part(one->symbol) == last_part(symbol), is_own_name);
  };
  return std::ranges::min(proved,
                          [&](const ListedSymbol* a, const ListedSymbol* b) {
                            return rank(a) == rank(b) ? is_plainer_name(a->symbol, b->symbol)
                                                      : rank(a) > rank(b);
                          })
      ->symbol;
}

std::optional<std::string> Changes::new_name(const std::string& symbol) const {
  if (const Reach* taken = name_taken(symbol)) {
    auto known = successors_.find(symbol);
    if (known == successors_.end()) known = successors_.emplace(symbol, successor(symbol, *taken)).first;
    return known->second;
  }
  const std::string owner(parent_of(symbol));
  if (owner.empty()) return symbol;
  const std::optional<std::string> now = new_name(owner);
  return now ? std::optional(*now + symbol.substr(owner.size())) : std::nullopt;
}

std::vector<Reach> Changes::on(const std::string& symbol) const {
  std::vector<Reach> found;
  const ListedSymbol* listed = before_.find(symbol);
  // A finding goes by the new name, which another function may have moved to.
  const auto is_about_it = [&](const SpelledSignature& was) {
    const auto named = [](const Parameter& param) { return std::tie(param.name, param.default_value); };
    return listed == nullptr || listed->signature.empty() || was.empty() ||
           std::ranges::equal(listed->signature.params(), was.params(), {}, named, named);
  };
  const auto add = [&](const std::string& name) {
    const auto [first, end] = others_.equal_range(name);
    for (auto at = first; at != end; ++at) {
      if (is_about_it(at->second.edit().signature_before)) found.push_back(at->second);
    }
  };
  const std::string now = new_name(symbol).value_or(symbol);
  add(now);
  if (found.empty() && now != symbol) add(symbol);
  return found;
}

std::vector<Reach> Changes::under(const std::string& symbol) const {
  std::vector<Reach> found;
  const auto add = [&](const auto& table, const std::string& owner) {
    for (auto at = table.lower_bound(owner + '.'); at != table.end() && is_within(at->first, owner); ++at) {
      if (parent_of(at->first) == owner) found.push_back(at->second);
    }
  };
  add(taken_, symbol);
  add(others_, new_name(symbol).value_or(symbol));
  return found;
}

void Changes::add_names(NameSet& names) const {
  const auto add = [&](std::string_view symbol) {
    names.emplace(last_part(symbol));
    // A call of a class reaches its constructor, and its fields by their keywords.
    if (before_.is_member(symbol)) names.emplace(last_part(parent_of(symbol)));
  };
  for (const auto& entry : taken_) add(entry.first);
  for (const auto& entry : others_) add(entry.first);
  for (const auto& [name, listed] : before_.by_name) {
    if (!listed->see.empty() && names.contains(last_part(listed->see))) names.emplace(last_part(name));
  }
}

std::vector<Changes> changes_by_surface(const std::vector<Finding>& findings, const Api& before,
                                        const Api& after) {
  std::vector<Changes> all;
  for (const Symbols& old : before.surfaces()) {
    const std::size_t known = all.size();
    const Symbols* same = after.surface(old.surface);
    for (const Symbols& now : after.surfaces()) {
      const bool took_over = same == nullptr && before.surface(now.surface) == nullptr &&
                             now.find(old.by_name.begin()->first) != nullptr;
      if (&now == same || took_over) all.emplace_back(findings, now.surface, old, after);
    }
    const auto is_named = [&](const Finding& finding) {
      return std::ranges::count(finding.surfaces, old.surface) > 0;
    };
    if (all.size() == known || (same == nullptr && std::ranges::any_of(findings, is_named)))
      all.emplace_back(findings, old.surface, old, after);
  }
  return all;
}

}  // namespace gitapi::impact
