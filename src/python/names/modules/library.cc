#include "gitapi/python/names/library.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <span>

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
std::vector<Slot*> read_candidates(Slot& top) {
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
  std::vector<Slot*> slots;
  slots.reserve(names.size());
  for (const std::string_view name : names) slots.push_back(&top[name]);
  return slots;
}

struct Exports {
  std::vector<ModuleApi::Export> classes;
  std::vector<ModuleApi::Export> modules;
};

struct ModuleListing {
  std::shared_ptr<const Namespace> space;
  std::shared_ptr<const Exports> exports;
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
  Exports exports;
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
  for (Slot* slot : top.ask<read_candidates>()) {
    const std::string& name = slot->name();
    const ModuleEntry& entry = entry_at(*slot);
    if (entry.is_missing) traits.missing.push_back(name);
    const SharedMember& member = entry.described.member;
    if (member != nullptr)
      (member->facts().unlisted ? space.unlisted_members : space.members).push_back({member});
    if (entry.exported == nullptr) continue;
    if (std::vector<Slot*> outer; entry.exported->parent() != nullptr) {
      add_exported_class(name, *entry.exported, outer, exports.classes);
    } else {
      exports.modules.push_back(export_of(name, *entry.exported));
    }
  }
  std::ranges::sort(exports.classes, {}, &ModuleApi::Export::name);
  space.more = Boxed(std::move(traits));
  return {std::make_shared<const Namespace>(std::move(space)),
          std::make_shared<const Exports>(std::move(exports))};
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
  const Declared& declared = declared_by(type);
  for (const Described& each : declared.members) add_given(*each.member, hashes);
  if (declared.maker.member != nullptr) add_given(*declared.maker.member, hashes);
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

void add_classes_inside(Slot& scope, std::vector<Slot*>& classes) {
  for (const auto& [name, slot] : classes_inside(scope)) {
    classes.push_back(slot);
    add_classes_inside(*slot, classes);
  }
}

// By their paths.
std::vector<Slot*> read_defined_classes(Slot& code) {
  std::vector<Slot*> classes;
  add_classes_inside(code, classes);
  if (code.module().has_stub()) add_classes_inside(code.module().stub(), classes);
  std::ranges::stable_sort(classes, {}, &Slot::path);
  // The code's class comes before the stub's.
  const auto are_twins = [](const Slot* a, const Slot* b) { return a->path() == b->path(); };
  classes.erase(std::unique(classes.begin(), classes.end(), are_twins), classes.end());
  return classes;
}

struct Gifts {
  std::shared_ptr<const std::vector<ModuleApi::Gift>> by_hash;
};

Gifts read_gifts(Slot& code) {
  std::vector<ModuleApi::Gift> gifts;
  for (const std::size_t hash : code.module().main().ask<read_given_by_module>()) gifts.push_back({hash});
  for (Slot* type : code.ask<read_defined_classes>()) {
    for (const std::size_t hash : type->ask<read_given_by_class>()) gifts.push_back({hash, type->path()});
  }
  std::ranges::sort(gifts, {}, &ModuleApi::Gift::hash);
  return {std::make_shared<const std::vector<ModuleApi::Gift>>(std::move(gifts))};
}

struct MadeApi {
  std::shared_ptr<const ModuleApi> api;
};

MadeApi read_api(Slot& code) {
  Module& module = code.module();
  if (!module.exists()) return {};
  const auto& [space, exports] = module.main().ask<read_listing_of_module>();
  const auto& gifts = code.ask<read_gifts>().by_hash;
  ModuleApi api{space, {}, exports->classes, exports->modules, *gifts, {exports, gifts}};
  const std::vector<Slot*>& classes = code.ask<read_defined_classes>();
  api.classes.reserve(classes.size());
  for (Slot* type : classes) api.classes.push_back(whole_class(*type).space);
  return {std::make_shared<const ModuleApi>(std::move(api))};
}

Slot& slot_at(Module& module, std::string_view qualified_name) {
  Slot* slot = &module.code();
  for (const std::string_view part : split(qualified_name, '.')) slot = &(*slot)[part];
  return *slot;
}

struct OpenModule {
  Module* module = nullptr;
  Node node;                      // of its API
  const MadeApi* made = nullptr;  // null until that is asked for
};

}  // namespace

struct Library::State {
  Program program;
  BodyDigests digests;
  std::vector<OpenModule> by_name;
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

bool Library::has_module(const std::string& module) { return state_->program.open(module).exists(); }

SharedMember Library::member_of(const std::string& module, std::string_view name) {
  Slot& top = state_->program.open(module).main();
  const bool is_candidate = std::ranges::binary_search(top.ask<read_candidates>(), name, {}, &Slot::name);
  return is_candidate ? entry_at(top[name]).described.member : nullptr;
}

std::shared_ptr<const Namespace> Library::class_at(std::string_view implementation) {
  for (std::string_view home = parent_of(implementation); !home.empty(); home = parent_of(home)) {
    Module* module = state_->program.find(home);
    if (module == nullptr) continue;
    const std::vector<Slot*>& classes = module->code().ask<read_defined_classes>();
    const auto found = std::ranges::lower_bound(classes, implementation, {}, &Slot::path);
    if (found != classes.end() && (*found)->path() == implementation) return whole_class(**found).space;
  }
  return nullptr;
}

void Library::open(const std::string& module) { state_->program.open(module); }

std::vector<std::shared_ptr<const ModuleApi>> Library::apis() {
  const std::vector<Module*>& opened = state_->program.opened();
  std::vector<OpenModule>& all = state_->by_name;
  // An answer may open more.
  do {
    const std::size_t known = all.size();
    for (Module* module : std::span(opened).subspan(known))
      all.push_back({module, module->code().node_of<read_api>()});
    const auto first_new = all.begin() + static_cast<std::ptrdiff_t>(known);
    const auto by_name = [](const OpenModule& a, const OpenModule& b) {
      return a.module->name() < b.module->name();
    };
    std::sort(first_new, all.end(), by_name);
    std::inplace_merge(all.begin(), first_new, all.end(), by_name);
    for (OpenModule& each : all) {
      if (each.made == nullptr || state_->program.graph().is_stale(each.node))
        each.made = &each.module->code().ask<read_api>();
    }
  } while (all.size() < opened.size());
  std::vector<std::shared_ptr<const ModuleApi>> apis;
  apis.reserve(all.size());
  for (const OpenModule& each : all) {
    if (each.made->api != nullptr) apis.push_back(each.made->api);
  }
  return apis;
}

std::optional<BodyEvidence> Library::body_of(const std::string& module, std::string_view qualified_name) {
  const Slot& slot = slot_at(state_->program.open(module), qualified_name);
  Resolver resolver;
  Value function = resolver.resolve({slot.parent()}, slot.name()).value;
  if (!function && slot.name() == "__init__") function = resolver.resolve({slot.parent()}, "__new__").value;
  if (!function.is(ValueKind::kFunction)) return std::nullopt;
  BodyEvidence evidence = evidence_in(function, state_->digests);
  if (!function.binding->definition().returns) evidence.result = infer_result(function);
  return evidence;
}

std::optional<ValueEvidence> Library::value_of(const std::string& module, std::string_view qualified_name) {
  return evidence_on_constant(slot_at(state_->program.open(module), qualified_name));
}

}  // namespace gitapi::python::names
