#include "python/names/resolve/stars.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "python/names/resolve/hooks.h"
#include "python/names/resolve/resolver.h"
#include "python/names/resolve/word_lists.h"

namespace gitapi::python::names {
namespace {

// What one module itself gives to a star.
struct Offer {
  std::vector<std::string> names;
  std::vector<Module*> sources;  // of its own stars, where it passes them on
  bool is_open = false;
  bool operator==(const Offer&) const = default;
};

bool binds_any_name(Slot& top) { return top.module().is_opaque() || !top[kAnyName].bindings().empty(); }

Module* source_of_star(Module& module, const NameBinding& star) {
  return module.program().find(source_of_import(module, *star.stmt));
}

// Importing `from .cart import add` in a package also binds `cart` there.
void add_imported_submodules(Slot& top, std::vector<std::string>& names) {
  Module& module = top.module();
  const Stmt* last = nullptr;
  for (const NameBinding& binding : top.scope().bindings) {
    if (!binding.is(BindingKind::kImport) || std::exchange(last, binding.stmt) == binding.stmt) continue;
    const std::string source = binding.stmt->is(StmtKind::kImportFrom)
                                   ? source_of_import(module, *binding.stmt)
                                   : std::string(binding.alias->name);
    if (!is_within(parent_of(source), module.name())) continue;
    const std::string below = source.substr(module.name().size() + 1);
    if (!below.starts_with('_')) names.push_back(below.substr(0, below.find('.')));
  }
}

Offer read_offer(Slot& top) {
  const WordList& all = all_of(top);
  Offer offer{.names = {all.words.begin(), all.words.end()}};
  if (all.is_present && all.is_exact) return offer;
  offer.is_open = binds_any_name(top);
  for (const NameBinding& binding : top.scope().bindings) {
    if (binding.name == kStarName) {
      Module* source = source_of_star(top.module(), binding);
      offer.is_open = offer.is_open || source == nullptr;
      if (source != nullptr) offer.sources.push_back(source);
    } else if (binding.binds() && !binding.name.starts_with('_') && binding.name != kAnyName) {
      offer.names.emplace_back(binding.name);
    }
  }
  if (top.module().is_package()) add_imported_submodules(top, offer.names);
  std::ranges::sort(offer.names);
  offer.names.erase(std::unique(offer.names.begin(), offer.names.end()), offer.names.end());
  return offer;
}

void add_star(const StarSource& star, Module& importer, Stars& stars) {
  std::vector<Module*> pending{star.module};
  std::unordered_set<const Module*> seen{star.module, &importer};
  while (!pending.empty()) {
    Module& module = *pending.back();
    pending.pop_back();
    const Offer& offer = module.main().ask<read_offer>();
    stars.is_open = stars.is_open || offer.is_open;
    for (const std::string& name : offer.names) {
      if (name.starts_with('_') && &module != star.module) continue;
      std::vector<StarSource>& sources = stars.names[name];
      if (sources.empty() || sources.back() != star) sources.push_back(star);
    }
    for (Module* source : offer.sources) {
      if (seen.insert(source).second) pending.push_back(source);
    }
  }
}

Stars read_stars(Slot& top) {
  Stars stars;
  const Bindings bindings = top[kStarName].bindings();
  for (std::size_t index = bindings.size(); index-- > 0;) {
    const NameBinding& star = bindings[index];
    if (Module* source = source_of_star(top.module(), star)) {
      add_star({index, source}, top.module(), stars);
    } else if (star.stmt->text == "typing" && star.stmt->level == 0) {
      stars.has_typing = true;
    } else if (!star.branch.typing_only) {
      stars.is_open = true;
    }
  }
  return stars;
}

std::vector<StarSource> read_stars_that_bring(Slot& name) {
  const Stars& stars = stars_of(*name.parent());
  const auto found = stars.names.find(name.name());
  return found != stars.names.end() ? found->second : std::vector<StarSource>();
}

bool read_is_open(Slot& top) { return binds_any_name(top) || stars_of(top).is_open || hook_of(top).is_open; }

}  // namespace

const Stars& stars_of(Slot& top) { return top.ask<read_stars>(); }
const std::vector<StarSource>& stars_that_bring(Slot& name) { return name.ask<read_stars_that_bring>(); }
bool is_open(Slot& top) { return top.ask<read_is_open>(); }

}  // namespace gitapi::python::names
