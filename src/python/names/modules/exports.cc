// Which names of a module are public. docs/python.md gives the rules.
#include "python/names/modules/exports.h"

#include <algorithm>
#include <cctype>

#include "python/names/modules/imported.h"
#include "python/names/resolve/hooks.h"
#include "python/names/resolve/lineage.h"
#include "python/names/resolve/stars.h"
#include "python/names/resolve/warnings.h"
#include "python/names/resolve/word_lists.h"
#include "python/names/values/describer.h"

namespace gitapi::python::names {
namespace {

// Named like T, KT, KeyT, T_co or SelfCart. One that is named like a type is there to be imported.
bool is_placeholder(std::string_view name) {
  for (const std::string_view ending : {"_co", "_contra"}) {
    if (name.ends_with(ending)) name.remove_suffix(ending.size());
  }
  const auto is_lower = [](char c) { return std::islower(static_cast<unsigned char>(c)) != 0; };
  return (name.size() <= 3 && std::ranges::none_of(name, is_lower)) || name.ends_with('T') || name == "Ts" ||
         (name.starts_with("Self") && (name.size() == 4 || !is_lower(name[4]))) ||
         (name.starts_with('T') && !is_lower(name[1]));
}

bool is_for_own_use(std::string_view name, const Value& value) {
  if (name == "TYPE_CHECKING") return true;
  const Expr* assigned = value.is(ValueKind::kData) ? value.assigned() : nullptr;
  if (assigned == nullptr) return false;
  return is_one_of(called_name(*assigned), {"getLogger", "get_logger", "LoggerAdapter"}) ||
         (makes_type_variable(*assigned) && is_placeholder(name));
}

enum class Listing { kNoList, kListed, kLeftOut };

Listing read_listing(Slot& name) {
  const WordList& all = all_of(*name.parent());
  return all.words.contains(name.name())  ? Listing::kListed
         : all.is_present && all.is_exact ? Listing::kLeftOut
                                          : Listing::kNoList;
}

bool has_definitions(Slot& top) {
  return std::ranges::any_of(top.scope().bindings, [](const NameBinding& each) {
    return each.kind <= BindingKind::kClass && !each.name.starts_with('_');
  });
}

class EntryReader {
 public:
  explicit EntryReader(Slot& slot)
      : slot_(slot),
        top_(*slot.parent()),
        module_(slot.module()),
        name_(slot.name()),
        listing_(slot.ask<read_listing>()) {}

  ModuleEntry read() {
    Resolver& resolver = describer_.resolver();
    Resolution found = resolver.resolve({&top_}, name_);
    binding_ = found.binding;
    const bool is_submodule = module_.has_submodule(name_);
    const bool holds_other =
        found.value && !found.value.is(ValueKind::kModule) && !found.value.is(ValueKind::kUnknown);
    if (is_submodule && !holds_other &&
        (!found.value.is(ValueKind::kModule) || found.value.slot->path() == slot_.path()))
      return submodule();
    value_ = found.value.is_known() && !is_class_in_stub(found.value, module_, name_)
                 ? std::move(found.value)
                 : resolver.attribute({ValueKind::kModule, &top_}, name_);
    if (!value_)
      return {.is_missing = listing_ == Listing::kListed && binding_ == nullptr && !top_.in_stub()};
    const bool is_lazy = binding_ == nullptr;
    if (is_lazy) {
      served_ = hook_of(top_).find(name_);
      binding_ = resolver.resolve(Site{&top_}.for_types(), name_).binding;
      if (binding_ == nullptr && module_.has_stub())
        binding_ = resolver.resolve({&module_.stub()}, name_).binding;
      in_stub_ = binding_ != nullptr && slot_.bindings().empty() && module_.has_stub();
    }
    const bool is_public = is_promised();
    if (!is_public && is_submodule && module_.program().rank(slot_.path()) == Rank::kPublic)
      return submodule();
    // What a stub imports for itself may not be there at all.
    if (!is_public && (top_.in_stub() || in_stub_) && binding_ != nullptr &&
        binding_->is(BindingKind::kImport))
      return {};
    return entry(is_public);
  }

 private:
  ModuleEntry submodule() {
    Rank rank = module_.program().rank(slot_.path());
    if (rank == Rank::kPublic && module_.program().open(slot_.path()).is_guessed()) rank = Rank::kExcluded;
    const bool is_bound = binding_ != nullptr;
    if (rank == Rank::kPrivate && !is_bound && listing_ != Listing::kListed &&
        !module_.program().is_thorough())
      return {};
    Draft draft{.member = {.kind = Member::Kind::kModule}};
    draft.facts.origin = slot_.path();
    if (rank == Rank::kPublic)
      draft.facts.deprecated = deprecation_of_module(module_.program().open(slot_.path()).code());
    const bool is_listed = rank == Rank::kPrivate && listing_ == Listing::kListed;
    draft.facts.unlisted = rank != Rank::kPublic && !is_listed;
    const bool is_meant = is_bound && binding_->name != kStarName &&
                          (listing_ == Listing::kListed || is_explicit(*binding_) ||
                           (listing_ == Listing::kNoList && !uses_name(module_, name_)));
    const bool is_served = hook_of(top_).find(name_) != nullptr;
    const bool is_loaded = is_bound || is_served || loads_submodule(module_, name_);
    if (is_loaded)
      draft.facts.import = is_meant || is_served || listing_ == Listing::kListed ? Facts::Import::kExplicit
                                                                                 : Facts::Import::kSideEffect;
    return {{finish(std::move(draft), name_)},
            is_listed ? &module_.program().open(slot_.path()).code() : nullptr};
  }

  ModuleEntry entry(bool is_public) {
    Draft draft = describer_.describe(value_);
    Facts& facts = draft.facts;
    if (binding_ != nullptr && binding_->stmt->is(StmtKind::kImport) && facts.foreign) {
      draft.member.kind = Member::Kind::kModule;
      facts.unsettled = false;
    }
    if (value_.slot != &slot_) {
      if (binding_ != nullptr && binding_->annotation != nullptr && !in_stub_) {
        std::string origin = facts.origin;
        describer_.annotate(draft, {&top_, binding_->order}, *binding_->annotation);
        facts.origin = std::move(origin);
      }
      describer_.add_stub(draft, slot_);
    }
    // A class method that is taken from its class has its receiver already.
    if (draft.is_callable() && facts.binding == Binding::kClass) bind_receiver(draft);
    facts.binding = Binding::kUnknown;
    if (facts.origin.empty()) facts.origin = slot_.path();
    if (served_ != nullptr && facts.deprecated.empty()) facts.deprecated = served_->deprecated;
    facts.unlisted = !is_public;
    if (is_public) describer_.add_variants(draft, value_, name_);
    facts.doubtful = binding_ != nullptr && is_doubtful(draft.member.form == Member::Form::kTypeAlias);
    const bool is_class = value_.is(ValueKind::kClass);
    const bool is_module = value_.is(ValueKind::kModule);
    const bool is_exported =
        is_public && (is_class || (is_module && module_.program().rank(facts.origin) == Rank::kPrivate));
    if ((is_class || is_module) && !is_exported) facts.see = facts.origin;
    return {{finish(std::move(draft), name_)}, is_exported ? value_.slot : nullptr};
  }

  // A computed __all__ may leave out any name that it does not plainly list.
  bool is_guessed_from_star() {
    Module* source = module_.program().find(source_of_import(module_, *binding_->stmt));
    if (source == nullptr || (module_.has_stub() && !module_.stub()[name_].bindings().empty())) return false;
    const WordList& all = all_of(source->main());
    return all.is_present && !all.is_exact && !all.words.empty() && !all.words.contains(name_);
  }

  bool is_doubtful(bool is_alias) {
    if (binding_->branch.outdated) return true;
    // Where the code makes names out of sight, the stub is all that tells of them.
    // Of what it imports, that holds neither for an alias nor for what has code of its own.
    if (in_stub_) {
      const bool has_code = value_.slot != nullptr && !value_.slot->in_stub() && !value_.is(ValueKind::kData);
      return !is_open(top_) || (binding_->is(BindingKind::kImport) && (is_alias || has_code));
    }
    if (binding_->name == kStarName) return is_guessed_from_star();
    // A variable that only one branch sets is most often that branch's own.
    if (binding_->is(BindingKind::kAssignment))
      return binding_->branch.by_chance &&
             std::ranges::all_of(slot_.bindings(), [&](const NameBinding& each) {
               return &each == binding_ || each.branch.unlikely;
             });
    return binding_->is(BindingKind::kDeclaration) && !top_.in_stub();
  }

  static bool is_explicit(const NameBinding& binding) {
    return binding.is(BindingKind::kImport) && binding.alias->as == binding.alias->name;
  }

  bool is_promised() {
    if (listing_ == Listing::kListed) return true;
    if (name_ == "__version__") return !contains(module_.name(), ".");
    if (name_.starts_with('_') || is_for_own_use(name_, value_)) return false;
    if (served_ != nullptr) return listing_ == Listing::kNoList || !served_->deprecated.empty();
    if (listing_ == Listing::kLeftOut || binding_ == nullptr || binding_->is(BindingKind::kTemporary))
      return false;
    if (binding_->name == kStarName) return is_promised_by_star();
    if (binding_->is(BindingKind::kImport)) return is_promised_by_import();
    if (value_.is(ValueKind::kModule)) return module_.is_package();
    // `except ImportError: yaml = None` only stands in for the import, as `except NameError` does for a
    // builtin.
    return !binding_->branch.in_loop && !value_.is_foreign(name_) &&
           ((!binding_->assigns_none() && !value_.is(ValueKind::kForeign)) ||
            std::ranges::count(slot_.bindings(), BindingKind::kImport, &NameBinding::kind) == 0);
  }

  bool is_promised_by_star() {
    if (value_.is(ValueKind::kForeign) || value_.is(ValueKind::kModule)) return false;
    Module* source = module_.program().find(source_of_import(module_, *binding_->stmt));
    if (source == nullptr) return false;
    // Without a list, a star also brings what its source has imported for itself.
    const bool is_offered =
        all_of(source->main()).is_present || source->is_package() ||
        (value_.slot != nullptr && &value_.slot->module() == source) ||
        std::ranges::none_of(source->main()[name_].bindings(), [](const NameBinding& each) {
          return each.is(BindingKind::kImport) && !is_explicit(each);
        });
    // In the days of Python 2, a module with code of its own mostly took a star for itself.
    return is_offered && (module_.is_package() || module_.is_modern() || !top_.ask<has_definitions>() ||
                          module_.program().rank(source->name()) == Rank::kPrivate);
  }

  bool is_promised_by_import() {
    if (is_explicit(*binding_)) return true;
    const auto is_definition = [](const NameBinding& each) {
      return each.kind <= BindingKind::kClass && !each.branch.typing_only;
    };
    // The module has a version of its own, for where the import fails.
    if (std::ranges::any_of(slot_.bindings(), is_definition) && binding_->branch.block != 0) return true;
    if (!module_.is_package() || top_.in_stub() || in_stub_) return false;
    if (value_.is(ValueKind::kForeign)) {
      return binding_->stmt->is(StmtKind::kImportFrom) && binding_->branch.block == 0 &&
             !is_standard_module(value_.name.substr(0, value_.name.find('.'))) &&
             !is_builtin_class(value_.name) && !uses_name(module_, name_);
    }
    if (binding_->stmt->is(StmtKind::kImport) && binding_->alias->as.empty()) return false;
    const bool is_from_inside = binding_->stmt->is(StmtKind::kImportFrom) &&
                                is_within(source_of_import(module_, *binding_->stmt), module_.name());
    return (is_from_inside && !is_in_typed_package()) || !uses_name(module_, name_);
  }

  bool is_in_typed_package() {
    for (std::string_view name = module_.name(); !name.empty(); name = parent_of(name)) {
      if (module_.program().open(name).is_typed()) return true;
    }
    return false;
  }

  Describer describer_;
  Slot& slot_;
  Slot& top_;
  Module& module_;
  const std::string& name_;
  Listing listing_;
  Value value_;
  const NameBinding* binding_ = nullptr;
  const Hook::Served* served_ = nullptr;
  bool in_stub_ = false;  // only the stub of a module with code binds it
};

ModuleEntry read_entry(Slot& name) { return EntryReader(name).read(); }

}  // namespace

const ModuleEntry& entry_at(Slot& name) { return name.ask<read_entry>(); }

}  // namespace gitapi::python::names
