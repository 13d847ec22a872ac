// What a class allows, and what a package promises as a whole.
#include <algorithm>

#include "gitapi/model/text.h"
#include "python/compare/rules/subjects.h"
#include "python/compare/types/difference.h"

namespace gitapi::python::compare {
namespace {

using enum Severity;

constexpr RuleInfo kFinalChanged{
    "symbol.final_changed",
    Subject::kSymbol,
    Event::kChanged,
    kRisky,
    "{symbol} is now {after}",
    "typed code that extends or overrides it fails its checks",
    "A Python class or member has gained `@final`, which is risky, or lost it, which is compatible.",
    "class Cart",
    "@final\nclass Cart",
    "Wrap it, and do not extend or override it."};
constexpr RuleInfo kSlotsChanged{
    "class.slots_changed",
    Subject::kClass,
    Event::kChanged,
    kRisky,
    "{symbol} now has {after}",
    "code that sets other attributes on an instance, or refers to one weakly, breaks",
    "The instances of a Python class have lost their `__dict__` to `__slots__`, which is risky, or have got "
    "it back, which is compatible.",
    "class Cart",
    "class Cart:\n  __slots__ = (\"items\",)",
    "Extend the class to give its instances further attributes."};
constexpr RuleInfo kTupleChanged{"class.tuple_changed",
                                 Subject::kClass,
                                 Event::kChanged,
                                 kRisky,
                                 "{symbol} now unpacks as {after} instead of {before}",
                                 "code that unpacks or indexes it breaks",
                                 "A named tuple has more fields, or has them in another order.",
                                 "class Size(NamedTuple):\n  width: int",
                                 "class Size(NamedTuple):\n  width: int\n  depth: int = 0",
                                 "Read its fields by name."};
constexpr RuleInfo kKeyChanged{
    "attribute.required_changed",
    Subject::kAttribute,
    Event::kChanged,
    kRisky,
    "{symbol} is now {after}",
    "dicts that lack the key no longer match",
    "A key of a `TypedDict` has become required, which harms those who write such dicts, or optional, which "
    "harms those who read them. The latter is compatible where the class or its module is named for "
    "parameters, options or arguments.",
    "class Query(TypedDict, total=False):\n  limit: int",
    "class Query(TypedDict):\n  limit: int",
    "Set the key in every such dict."};
constexpr RuleInfo kTypedChanged{
    "module.typed_changed",
    Subject::kModule,
    Event::kChanged,
    kRisky,
    "{symbol} is now {after}",
    "type checkers drop all of its annotations",
    "A package has lost its `py.typed` file, which is risky, or gained one, which is compatible.",
    "shop/__init__.py\nshop/py.typed",
    "shop/__init__.py"};
constexpr RuleInfo kNotImported{
    "module.no_longer_imported",
    Subject::kModule,
    Event::kChanged,
    kBreaking,
    "{symbol} is no longer imported with its package",
    "code that reaches it after importing only the package breaks",
    "A package has stopped importing a submodule, which can still be imported by its own name. That is only "
    "risky where it was imported as a side effect, or where a `__getattr__` may supply it.",
    "from . import cart",
    "",
    "Import the submodule itself."};
constexpr RuleInfo kExportMissing{"module.export_missing",
                                  Subject::kModule,
                                  Event::kChanged,
                                  kBreaking,
                                  "{symbol} lists {after} in __all__, and does not define it",
                                  "importing * from it raises",
                                  "A name in `__all__` is not there.",
                                  "__all__ = [\"pay\"]",
                                  "__all__ = [\"pay\", \"refnud\"]",
                                  "Import the names that you need one by one."};

std::string tuple_text(const std::vector<std::string>& fields) { return "(" + join(fields, ", ") + ")"; }

// Only its subclasses have instances, and they keep their __dict__.
bool is_abstract(const Namespace& type) {
  return type.traits().sort == Traits::Sort::kProtocol ||
         std::ranges::any_of(type.members,
                             [](const PlacedMember& each) { return each.member->facts().abstract; });
}

// With no constructor and no state, it has empty __slots__ only so that its subclasses can have theirs.
bool is_mixin(const Namespace& type, PythonApi& api) {
  const PlacedMember* init = type.constructor();
  const auto is_state = [](const PlacedMember& each) {
    return each.member->form == Member::Form::kField || each.member->form == Member::Form::kInstanceAttribute;
  };
  const auto is_subclass = [&](const Held& other) {
    return other->implementation() != type.implementation() &&
           std::ranges::count(other->lineage, type.implementation()) > 0;
  };
  return init != nullptr && init->member->facts().foreign && init->member->signature &&
         std::ranges::none_of(type.members, is_state) && std::ranges::any_of(api.classes(), is_subclass);
}

void judge_slots(SymbolSink& sink, bool before, bool after) {
  const Namespace& type = *sink.pair().after->own;
  // A named tuple never had a __dict__ of its own to lose.
  if (before == after || type.traits().sort == Traits::Sort::kNamedTuple) return;
  if (is_abstract(type) || is_mixin(type, *sink.context().surface().after.api)) return;
  judge_restriction(sink, kSlotsChanged, before, after, "__slots__", "a __dict__");
}

void judge_class_traits(SymbolSink& sink, const Traits& before, const Traits& after) {
  using enum Traits::Sort;
  judge_restriction(sink, kFinalChanged, before.final, after.final, "final", "not final");
  judge_slots(sink, before.slots, after.slots);
  if (before.sort == kProtocol && after.sort != kProtocol) {
    Change& change = sink.add(kKindChanged);
    set_values(change, "protocol", "class");
    set_effect(change, kRisky, "classes that do not inherit from it no longer match");
  }
  if (before.fields.empty() || after.fields.empty() || before.fields == after.fields) return;
  // A field that goes, or is renamed, has a finding of its own.
  if (after.fields.size() > before.fields.size() || std::ranges::is_permutation(before.fields, after.fields))
    set_values(sink.add(kTupleChanged), tuple_text(before.fields), tuple_text(after.fields));
}

void judge_module_traits(SymbolSink& sink, const Known& known, const Traits& before, const Traits& after) {
  if (known.types) judge_restriction(sink, kTypedChanged, !before.typed, !after.typed, "untyped", "typed");
  for (const std::string& name : after.missing) {
    if (known.exports && std::ranges::count(before.missing, name) == 0)
      sink.add(kExportMissing).edit.after = name;
  }
}

void judge_key(SymbolSink& sink, bool before, bool after) {
  if (before == after) return;
  Change& change = sink.add(kKeyChanged);
  set_values(change, before ? "required" : "optional", after ? "required" : "optional");
  if (after) {
    change.kinship.group = group_of_demand(sink.pair().after->member->name);
    return sink.charge_to_owner(change);
  }
  const bool is_read = !holds_parameters(*sink.pair().after->parent);
  set_effect(change, is_read ? kRisky : kCompatible,
             is_read ? "code that reads the key may not find it" : "");
  change.edit.advice = "Check that the key is there before reading it.";
}

}  // namespace

Kinds trait_kinds() {
  return {&kFinalChanged, &kSlotsChanged, &kTupleChanged, &kKeyChanged,
          &kTypedChanged, &kNotImported,  &kExportMissing};
}

void judge_lost_import(SymbolSink& sink) {
  const Symbol& module = *sink.pair().before;
  if (module.member->facts().import == Facts::Import::kNo) return;
  Change& change = sink.add(kNotImported);
  const Held package = sink.context().surface().after.api->find(parent_of(module.name));
  if (package && may_compute(*package, last_part(module.name))) {
    set_effect(change, kRisky, "the package may still supply it in a way that cannot be seen");
  } else if (module.member->facts().import == Facts::Import::kSideEffect) {
    change.edit.severity = kRisky;
  }
}

void judge_traits(SymbolSink& sink) {
  const Symbol& before = *sink.pair().before;
  const Symbol& after = *sink.pair().after;
  const Known known = before.known() & after.known();
  if (before.kind() != after.kind()) return;
  const bool is_module = after.kind() == Member::Kind::kModule;
  if (before.own && after.own && is_module)
    judge_module_traits(sink, known, before.own->traits(), after.own->traits());
  if (before.own && after.own && !is_module && known.traits)
    judge_class_traits(sink, before.own->traits(), after.own->traits());
  if (before.member == nullptr || after.member == nullptr) return;
  const Facts& was = before.member->facts();
  const Facts& now = after.member->facts();
  if (is_module && known.exports && now.import == Facts::Import::kNo && before.name == after.name)
    judge_lost_import(sink);
  if (!known.traits || !after.in_class() || after.kind() == Member::Kind::kClass) return;
  judge_restriction(sink, kFinalChanged, was.final, now.final, "final", "not final");
  if (before.member->form == Member::Form::kKey && after.member->form == Member::Form::kKey)
    judge_key(sink, was.required, now.required);
}

}  // namespace gitapi::python::compare
