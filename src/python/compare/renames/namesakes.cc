#include "python/compare/renames/namesakes.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/names.h"
#include "python/compare/renames/symbol_candidates.h"

namespace gitapi::python::compare {
namespace {

bool is_guessed_value(const Symbol& symbol) {
  return !symbol.in_class() && !symbol.known().identity &&
         (symbol.kind() == Member::Kind::kCallable || symbol.kind() == Member::Kind::kAttribute);
}

struct OtherSpelling {
  std::string name;
  std::string module;  // empty for any
};

// sparse.add was once sparse_add, and strings.join was string_join.
std::vector<OtherSpelling> spellings(const Symbol& symbol) {
  constexpr std::size_t kLongestModuleName = 32;
  const std::string_view name = last_part(symbol.name);
  const std::string_view home = parent_of(symbol.name);
  const std::string_view module = last_part(home);
  const std::string_view singular = module.substr(0, module.size() - (module.ends_with('s') ? 1 : 0));
  std::vector<OtherSpelling> names = {
      {std::string(name)}, {fmt::format("{}_{}", module, name)}, {fmt::format("{}_{}", name, module)}};
  if (singular != module) names.push_back({fmt::format("{}_{}", singular, name)});
  for (auto cut = name.find('_', 1); cut < kLongestModuleName; cut = name.find('_', cut + 1)) {
    const std::string_view prefix = name.substr(0, cut);
    const std::string rest(name.substr(cut + 1));
    if (prefix == module || prefix == singular) names.push_back({rest, std::string(home)});
    for (const char* ending : {"", "s"})
      names.push_back({rest, fmt::format("{}.{}{}", home, prefix, ending)});
  }
  return names;
}

bool is_alike(const Member& a, const Member& b) {
  return a.kind == b.kind && a.form == b.form && a.type == b.type && a.signature == b.signature;
}

// Parallel modules, such as one for each data set, offer the same few plain functions.
bool may_be_convention(const Member& member, const Namespace& module) {
  return member.kind == Member::Kind::kCallable &&
         (module.members.size() <= 2 || !member.signature || member.signature->params.size() < 2);
}

}  // namespace

std::string_view identity_of(const Symbol& symbol) {
  if (symbol.member != nullptr && symbol.member->facts().known.identity) return symbol.member->facts().origin;
  return symbol.own ? symbol.own->implementation() : std::string_view();
}

Namesakes::Namesakes(const ApiSurface& surface, const std::vector<const Symbol*>& gone,
                     const std::vector<const Symbol*>& came)
    : surface_(surface) {
  for (const Symbol* symbol : came) new_names_.insert(symbol->name);
  for (const std::vector<const Symbol*>* symbols : {&gone, &came}) {
    for (const Symbol* symbol : *symbols) {
      if (const std::string_view identity = identity_of(*symbol); !identity.empty()) {
        add_identity(identity, symbol->known().identity);
      } else if (is_guessed_value(*symbol)) {
        for (OtherSpelling& spelling : spellings(*symbol)) members_[std::move(spelling.name)];
      }
    }
  }

  if (!members_.empty()) index_members();
}

void Namesakes::add_identity(std::string_view identity, bool is_origin) {
  const auto [entry, is_new] = identities_.try_emplace(identity);
  if (!is_new) return;
  Names& names = entry->second;
  if (is_origin) {
    names.all = surface_.after.api->names_of(identity);
  } else {
    for (const Held& type : surface_.after.api->public_classes(identity)) names.all.push_back(type->path);
  }
  std::ranges::sort(names.all, is_plainer_name);
  names.all.erase(std::unique(names.all.begin(), names.all.end()), names.all.end());
  const auto old =
      std::ranges::find_if(names.all, [&](const std::string& name) { return !new_names_.contains(name); });
  if (old != names.all.end()) names.oldest = *old;
  std::erase_if(names.all, is_private_name);
}

void Namesakes::index_members() {
  for (const Held& held : surface_.after.api->modules()) {
    const Namespace& module = *held;
    // Go through whichever side is shorter.
    if (members_.size() < module.members.size()) {
      for (auto& [name, listings] : members_) {
        if (const PlacedMember* placed = module.find(name))
          listings.push_back({&module, placed->member.get()});
      }
      continue;
    }
    for (const PlacedMember& placed : module.members) {
      const auto wanted = members_.find(placed.member->name);
      if (wanted != members_.end()) wanted->second.push_back({&module, placed.member.get()});
    }
  }
}

// An alias may have changed its signature in the commit that dropped the other name.
bool Namesakes::was_alike(const Symbol& symbol, const Listing& listing) const {
  const Held module = surface_.before.api->find_public(listing.module->path);
  const PlacedMember* old = module ? module->find(listing.member->name) : nullptr;
  return old != nullptr && is_alike(*old->member, *symbol.member);
}

std::vector<std::string> Namesakes::of_member(const Symbol& symbol, bool went) const {
  constexpr std::size_t kMostListings = 64;
  const std::string_view home = parent_of(symbol.name);
  std::vector<std::string> names;
  std::size_t siblings = 0;
  for (const OtherSpelling& spelling : spellings(symbol)) {
    const std::vector<Listing>& listings = members_.at(spelling.name);
    if (listings.size() > kMostListings) continue;
    for (const Listing& listing : listings) {
      const auto& [module, member] = listing;
      if (!spelling.module.empty() && module->path != spelling.module) continue;
      if (!is_alike(*member, *symbol.member) && !(went && was_alike(symbol, listing))) continue;
      std::string name = module->path + "." + member->name;
      if (name == symbol.name || (went && is_private_name(name))) continue;
      if (module->path != home && parent_of(module->path) == parent_of(home)) {
        if (may_be_convention(*member, *module)) continue;
        siblings += parent_of(home).find('.') != std::string_view::npos;
      }
      names.push_back(std::move(name));
    }
  }
  if (names.size() > kMostAliases || siblings > 1) return {};
  std::ranges::sort(names, is_plainer_name);
  return names;
}

std::vector<std::string> Namesakes::survivors_of(const Symbol& symbol) const {
  const auto known = identities_.find(identity_of(symbol));
  if (known == identities_.end())
    return is_guessed_value(symbol) ? of_member(symbol, true) : std::vector<std::string>();
  std::vector<std::string> names;
  for (const std::string& name : known->second.all) {
    if (name != symbol.name) names.push_back(name);
    if (names.size() == kMostAliases) break;
  }
  return names;
}

std::string Namesakes::older_name_of(const Symbol& symbol) const {
  if (const auto known = identities_.find(identity_of(symbol)); known != identities_.end())
    return known->second.oldest;
  if (!is_guessed_value(symbol)) return {};
  for (std::string& name : of_member(symbol, false)) {
    if (!new_names_.contains(name)) return std::move(name);
  }
  return {};
}

}  // namespace gitapi::python::compare
