#include "gitapi/python/names/library.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include "gitapi/model/limits.h"
#include "python/names/classes/declared.h"
#include "python/names/classes/whole_class.h"
#include "python/names/modules/exports.h"
#include "python/names/resolve/hooks.h"
#include "python/names/resolve/stars.h"
#include "python/names/resolve/word_lists.h"
#include "python/names/values/evidence.h"
#include "python/names/values/inference.h"

namespace gitapi::python::names {
namespace {

void add_bound_names(Slot& top, std::vector<std::string_view>& names) {
  for (const NameBinding& binding : top.scope().bindings) {
    if (binding.binds() && binding.name != kStarName && binding.name != kAnyName)
      names.push_back(binding.name);
  }
  for (const auto& [name, sources] : stars_of(top).names) names.push_back(name);
}

// Every name that the module may have and that matters, sorted.
std::vector<std::string> read_candidates(Slot& top) {
  Module& module = top.module();
  std::vector<std::string_view> names(module.submodules().begin(), module.submodules().end());
  add_bound_names(top, names);
  const Hook& hook = hook_of(top);
  for (const auto& [name, served] : hook.served) names.push_back(name);
  for (Module* source : hook.forwarded) add_bound_names(source->main(), names);
  if (module.has_stub() && is_open(top)) add_bound_names(module.stub(), names);
  if (!module.program().is_thorough())
    std::erase_if(names,
                  [](std::string_view name) { return name.starts_with('_') && name != "__version__"; });
  names.insert(names.end(), all_of(top).words.begin(), all_of(top).words.end());
  std::erase_if(names, [](std::string_view name) {
    return name.empty() || name.find_first_of(". *?") != std::string_view::npos;
  });
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return {names.begin(), names.end()};
}

struct ModuleListing {
  std::shared_ptr<const Namespace> space;
  std::vector<ModuleApi::Export> classes;
  std::vector<ModuleApi::Export> modules;
};

ModuleApi::Export export_of(std::string name, Slot& slot) {
  ModuleApi::Export found{std::move(name), slot.path()};
  found.origin_hash = TextHash()(found.origin);
  return found;
}

// A nested class may inherit from the class around it, and so hold itself.
void add_exported_class(const std::string& name, Slot& type, std::vector<Slot*>& outer,
                        std::vector<ModuleApi::Export>& classes) {
  constexpr std::size_t kMostExports = 100'000;
  if (std::ranges::count(outer, &type) > 0 || outer.size() == kMaxNesting) return;
  classes.push_back(export_of(name, type));
  outer.push_back(&type);
  for (const auto& [inner, slot] : nested_classes(type)) {
    if (classes.size() < kMostExports) add_exported_class((name + '.').append(inner), *slot, outer, classes);
  }
  outer.pop_back();
}

ModuleListing read_listing_of_module(Slot& top) {
  Module& module = top.module();
  ModuleListing listing;
  Namespace space{.path = module.name(), .known = kKnownFromSource};
  space.unlisted = module.program().rank(module.name()) != Rank::kPublic || module.is_guessed();
  Traits traits{.typed = module.is_typed(), .open = is_open(top), .open_hook = hook_of(top).is_open};
  // A stub lists what the code makes out of sight.
  if (module.has_code() && module.has_stub() && !module.stub().scope().bindings.empty() &&
      !is_open(module.stub()))
    traits.open = traits.open_hook;
  traits.patterns = hook_of(top).patterns;
  for (Module* source : hook_of(top).forwarded) {
    std::ranges::copy(hook_of(source->main()).patterns, std::back_inserter(traits.patterns));
    traits.open = traits.open || is_open(source->main());
    traits.open_hook = traits.open_hook || hook_of(source->main()).is_open;
  }
  for (const std::string& name : top.ask<read_candidates>()) {
    const ModuleEntry& entry = entry_at(top[name]);
    if (entry.is_missing) traits.missing.push_back(name);
    const SharedMember& member = entry.described.member;
    if (member != nullptr)
      (member->facts().unlisted ? space.unlisted_members : space.members).push_back({member});
    if (entry.exported == nullptr) continue;
    if (std::vector<Slot*> outer; entry.exported->parent() != nullptr) {
      add_exported_class(name, *entry.exported, outer, listing.classes);
    } else {
      listing.modules.push_back(export_of(name, *entry.exported));
    }
  }
  std::ranges::sort(listing.classes, {}, &ModuleApi::Export::name);
  space.more = Boxed(std::move(traits));
  listing.space = std::make_shared<const Namespace>(std::move(space));
  return listing;
}

void add_given(const Member& member, std::vector<std::size_t>& hashes) {
  for_each_given_class(member, [&](std::string_view type) {
    if (contains(type, ".")) hashes.push_back(TextHash()(type));
  });
}

void sort_unique(std::vector<std::size_t>& hashes) {
  std::ranges::sort(hashes);
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
}

std::vector<std::size_t> read_given_by_class(Slot& type) {
  std::vector<std::size_t> hashes;
  for (const Described& each : declared_by(type).members) add_given(*each.member, hashes);
  sort_unique(hashes);
  return hashes;
}

std::vector<std::size_t> read_given_by_module(Slot& top) {
  std::vector<std::size_t> hashes;
  for (const PlacedMember& each : top.ask<read_listing_of_module>().space->members)
    add_given(*each.member, hashes);
  sort_unique(hashes);
  return hashes;
}

void add_defined_classes(Slot& scope, ModuleApi& api) {
  for (const auto& [name, slot] : classes_inside(scope)) {
    api.classes.push_back(whole_class(*slot).space);
    std::ranges::copy(slot->ask<read_given_by_class>(), std::back_inserter(api.given));
    add_defined_classes(*slot, api);
  }
}

struct MadeApi {
  std::shared_ptr<const ModuleApi> api;
};

MadeApi read_api(Slot& code) {
  Module& module = code.module();
  if (!module.exists()) return {};
  const ModuleListing& listing = module.main().ask<read_listing_of_module>();
  ModuleApi api{
      listing.space, {}, listing.classes, listing.modules, module.main().ask<read_given_by_module>()};
  add_defined_classes(code, api);
  if (module.has_stub()) add_defined_classes(module.stub(), api);
  sort_unique(api.given);
  std::ranges::stable_sort(api.classes, {}, &Namespace::path);
  // The code's class comes before the stub's.
  const auto are_twins = [](const auto& a, const auto& b) { return a->path == b->path; };
  api.classes.erase(std::unique(api.classes.begin(), api.classes.end(), are_twins), api.classes.end());
  return {std::make_shared<const ModuleApi>(std::move(api))};
}

}  // namespace

struct Library::State {
  Program program;
  BodyDigests digests;
};

Library::Library(Setting setting) : state_(new State{Program(std::move(setting))}) {}
Library::~Library() = default;

void Library::reload(const std::string& module) {
  state_->digests.clear();
  state_->program.reload(module);
}

std::shared_ptr<const ModuleApi> Library::api_of(const std::string& module) {
  return state_->program.open(module).code().ask<read_api>().api;
}

const std::vector<std::string>& Library::opened() const { return state_->program.opened(); }

std::optional<BodyEvidence> Library::body_of(const std::string& module, std::string_view qualified_name) {
  Slot* slot = &state_->program.open(module).code();
  for (const std::string_view part : split(qualified_name, '.')) slot = &(*slot)[part];
  Resolver resolver;
  Value function = resolver.resolve({slot->parent()}, slot->name()).value;
  if (!function && slot->name() == "__init__") function = resolver.resolve({slot->parent()}, "__new__").value;
  if (!function.is(ValueKind::kFunction)) return std::nullopt;
  BodyEvidence evidence = evidence_in(function, state_->digests);
  if (!function.binding->definition().returns) evidence.result = infer_result(function);
  return evidence;
}

}  // namespace gitapi::python::names
