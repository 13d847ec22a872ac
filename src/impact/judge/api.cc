#include "impact/judge/api.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi::impact {

const ListedSymbol* Symbols::find(std::string_view name) const {
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

std::span<const ListedSymbol* const> Symbols::names_of(const ListedSymbol& listed) const {
  const auto found = by_object.find(listed.alias_key);
  if (found == by_object.end()) return {};
  return found->second;
}

std::span<const ListedSymbol* const> Symbols::namesakes_of(const ListedSymbol& listed) const {
  const auto found = by_last_part.find(last_part(listed.symbol));
  if (found == by_last_part.end()) return {};
  return found->second;
}

std::vector<const ListedSymbol*> Symbols::members_of(const std::string& name) const {
  std::vector<const ListedSymbol*> members;
  for (auto at = by_name.lower_bound(name + '.'); at != by_name.end() && is_within(at->first, name); ++at) {
    if (parent_of(at->first) == name) members.push_back(at->second);
  }
  return members;
}

bool Symbols::is_member(std::string_view name) const {
  const ListedSymbol* owner = find(parent_of(name));
  return owner != nullptr && owner->subject == Subject::kClass;
}

bool Symbols::lists_members_of(const std::string& name) const {
  const auto next = by_name.lower_bound(name + '.');
  return next != by_name.end() && is_within(next->first, name);
}

Api::Api(std::vector<ListedSymbol> listing) : listing_(std::move(listing)) {
  for (const ListedSymbol& listed : listing_) {
    if (!is_python(listed)) continue;
    auto symbols = std::ranges::find(surfaces_, listed.surface, &Symbols::surface);
    if (symbols == surfaces_.end()) symbols = surfaces_.insert(symbols, {.surface = listed.surface});
    // Where a function hides a module of its name, code that ends in that name means the function.
    const ListedSymbol*& known = symbols->by_name[listed.symbol];
    if (known == nullptr || known->subject == Subject::kModule) known = &listed;
    if (listed.alias_is_exact && !listed.alias_key.empty())
      symbols->by_object[listed.alias_key].push_back(&listed);
  }
  for (Symbols& symbols : surfaces_) {
    for (const auto& [name, listed] : symbols.by_name) {
      if (listed->subject != Subject::kModule && !symbols.is_member(name))
        symbols.by_last_part[last_part(name)].push_back(listed);
    }
  }
  std::ranges::sort(surfaces_, {}, &Symbols::surface);
}

const Symbols* Api::surface(std::string_view name) const {
  const auto found = std::ranges::find(surfaces_, name, &Symbols::surface);
  return found == surfaces_.end() ? nullptr : &*found;
}

const Symbols* Api::compatible(std::string_view root, std::string_view name) const {
  const auto found = std::ranges::find_if(surfaces_, [&](const Symbols& symbols) {
    return last_part(symbols.surface, '/') == name && symbols.find(root) != nullptr;
  });
  return found == surfaces_.end() ? nullptr : &*found;
}

void Api::add_to(Vocabulary& vocabulary) const {
  for (const Symbols& symbols : surfaces_) {
    for (const auto& [name, listed] : symbols.by_name) {
      const std::string_view root = name.substr(0, name.find('.'));
      if (!vocabulary.roots.contains(root)) vocabulary.roots.emplace(root);
      const std::string last(last_part(name));
      if (listed->subject == Subject::kClass) vocabulary.classes.insert(last);
      if (listed->subject == Subject::kModule && listed->see.empty()) vocabulary.modules[listed->symbol];
      const ListedSymbol* parent = symbols.find(parent_of(name));
      if (parent == nullptr || parent->subject == Subject::kClass || last.starts_with('_') ||
          listed->unlisted)
        continue;
      vocabulary.modules[parent->symbol].insert(last);
    }
  }
}

}  // namespace gitapi::impact
