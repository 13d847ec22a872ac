// What marks a name as public, deprecated, abstract or read-only.

#include "python/compare/rules/member_kinds.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

using enum Severity;

constexpr RuleInfo kUnlisted{
    "symbol.unlisted",
    Subject::kSymbol,
    Event::kChanged,
    kRisky,
    "{symbol} is no longer public",
    "it still works, but its removal will not be reported",
    "A Python name can still be reached, but its module no longer promises it: it has left "
    "`__all__`, is only imported there, or is excluded by the policy. To keep the promise, list it in "
    "`__all__`.",
    "def clip(x)",
    "from ._math import clip",
    "Use a public name instead."};
constexpr RuleInfo kAccessChanged{"attribute.access_changed",
                                  Subject::kAttribute,
                                  Event::kChanged,
                                  kBreaking,
                                  "{symbol} is now {after}",
                                  "code that assigns to it breaks",
                                  "A property or field of a Python class has become read-only, which "
                                  "breaks, or settable, which is compatible.",
                                  "@dataclass\nclass Point",
                                  "@dataclass(frozen=True)\nclass Point",
                                  "Stop assigning to it."};

// `json = None` only kept the place for a module that a function imported later.
bool was_kept_for_import(const Symbol& before, const Symbol& after) {
  return before.known().traits && before.kind() == Member::Kind::kAttribute &&
         after.kind() == Member::Kind::kModule &&
         (before.member->facts().unsettled || before.member->facts().value == "None");
}

void judge_listing(SymbolSink& sink) {
  const Symbol& before = *sink.pair().before;
  const Symbol& after = *sink.pair().after;
  // Readers of two versions differ on what is public, also of a name that has no source.
  const auto knows_exports = [](const Symbol& symbol) {
    return (symbol.parent != nullptr ? symbol.parent->known : symbol.known()).exports;
  };
  if (after.member == nullptr || after.in_class() || knows_exports(before) != knows_exports(after)) return;
  // A module is public by its name, whatever its package makes of it.
  if (after.known().exports && after.own && after.own->path == after.name && !after.own->unlisted) return;
  if (before.kind() == Member::Kind::kModule && before.own && !after.member->facts().see.empty()) {
    sink.add(kUnlisted).edit.impact =
        "it is still an attribute of its parent, but cannot be imported by that name";
  } else if (after.member->facts().unlisted && !was_kept_for_import(before, after)) {
    Change& change = sink.add(kUnlisted);
    if (after.member->facts().foreign && after.known().traits) change.kinship.group = group_of_name(after);
  }
}

}  // namespace

Kinds mark_kinds() {
  return {&kUnlisted, &kSymbolDeprecated, &kSymbolUndeprecated, &kAbstractChanged, &kAccessChanged};
}

void judge_marks(SymbolSink& sink) {
  const Symbol& old_symbol = *sink.pair().before;
  const Symbol& new_symbol = *sink.pair().after;
  if (!(old_symbol.known() & new_symbol.known()).marks) return;
  for (const Symbol* symbol : {&old_symbol, &new_symbol}) {
    if (symbol->member != nullptr && symbol->member->facts().stands_for_class) return;
  }
  judge_listing(sink);
  if (old_symbol.member == nullptr || new_symbol.member == nullptr) return;
  const Facts& before = old_symbol.member->facts();
  const Facts& after = new_symbol.member->facts();
  if (before.foreign && after.foreign) return;
  // An import sees only some deprecations, so one that the source shows may not be new.
  if (before.deprecated.empty() && !after.deprecated.empty() && before.known.traits == after.known.traits) {
    Change& change = sink.add(kSymbolDeprecated);
    change.edit.after = after.deprecated;
    if (after.deprecated == "deprecated") change.edit.wording = "{symbol} is deprecated";
  }
  if (before.unsettled || after.unsettled) return;
  if (!before.deprecated.empty() && after.deprecated.empty()) sink.add(kSymbolUndeprecated);
  judge_restriction(sink, kAbstractChanged, before.abstract, after.abstract, "abstract", "concrete");
  if (old_symbol.kind() != new_symbol.kind()) return;

  // Only the source shows that a model is frozen.
  if (before.known.state == after.known.state || !is_instance_state(*new_symbol.member))
    judge_restriction(sink, kAccessChanged, before.read_only, after.read_only, "read-only", "settable");
  judge_constant(sink);
}

void judge_restriction(SymbolSink& sink, const RuleInfo& rule, bool before, bool after, const char* with,
                       const char* without) {
  if (before == after) return;
  Change& change = sink.add(rule);
  set_values(change, before ? with : without, after ? with : without);
  if (!after) set_effect(change, kCompatible, "");
  if (after && &rule == &kAbstractChanged) sink.charge_to_owner(change);
  if (&rule == &kAccessChanged && sink.pair().before->member->form == Member::Form::kValue &&
      sink.pair().before->known().state)
    change.kinship.group = group_of_name(*sink.pair().after);
}

}  // namespace gitapi::python::compare
