// What marks a name as public, deprecated, abstract, async or read-only.
#include "gitapi/model/text.h"
#include "python/compare/pair/reach.h"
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
    "A name of a recorded package can still be reached, but its module no longer promises it: it has left "
    "`__all__`, is only imported there, or is excluded by the policy. To keep the promise, list it in "
    "`__all__`.",
    "def clip(x)",
    "from ._math import clip",
    "Use a public name instead."};
constexpr RuleInfo kAsyncChanged{
    "signature.async_changed",
    Subject::kSymbol,
    Event::kChanged,
    kBreaking,
    "{symbol} changed from {before} to {after}",
    "callers get another sort of result",
    "A recorded function has become `async`, or no longer is. Where it no longer is, it may still return "
    "something to await, but the files cannot show that.",
    "def fetch(url)",
    "async def fetch(url)",
    "Add or remove `await`."};
constexpr RuleInfo kAccessChanged{"attribute.access_changed",
                                  Subject::kAttribute,
                                  Event::kChanged,
                                  kBreaking,
                                  "{symbol} is now {after}",
                                  "code that assigns to it breaks",
                                  "A property or field of a recorded class has become read-only, which "
                                  "breaks, or settable, which is compatible.",
                                  "@dataclass\nclass Point",
                                  "@dataclass(frozen=True)\nclass Point",
                                  "Stop assigning to it."};
constexpr RuleInfo kEnumMemberChanged{"enum_member.changed",
                                      Subject::kAttribute,
                                      Event::kChanged,
                                      kRisky,
                                      "{symbol} changed value from {before} to {after}",
                                      "code and data that hold the old value may break",
                                      "A member of a recorded enum has another value.",
                                      "class Color(Enum):\n  RED = 1",
                                      "class Color(Enum):\n  RED = 2"};

std::string text_of(Facts::Async async) {
  using enum Facts::Async;
  return async == kCoroutine ? "async" : async == kGenerator ? "an async generator" : "synchronous";
}

// A restriction breaks where it comes, and is compatible where it goes.
void judge_restriction(SymbolSink& sink, const RuleInfo& rule, bool before, bool after, const char* with,
                       const char* without) {
  if (before == after) return;
  Change& change = sink.add(rule);
  set_values(change, before ? with : without, after ? with : without);
  if (!after) set_effect(change, kCompatible, "");
  if (after && &rule == &kAbstractChanged) sink.charge_to_owner(change);
}

void judge_listing(SymbolSink& sink) {
  const Symbol& before = *sink.pair().before;
  const Symbol& after = *sink.pair().after;
  if (after.member == nullptr || after.in_class()) return;
  if (before.kind() == Member::Kind::kModule && before.own && !after.member->facts().see.empty()) {
    sink.add(kUnlisted).edit.impact =
        "it is still an attribute of its parent, but cannot be imported by that name";
  } else if (after.member->facts().unlisted) {
    sink.add(kUnlisted);
  }
}

}  // namespace

Kinds mark_kinds() {
  return {&kUnlisted,        &kSymbolDeprecated, &kSymbolUndeprecated, &kAsyncChanged,
          &kAbstractChanged, &kAccessChanged,    &kEnumMemberChanged};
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
  if (before.deprecated.empty() && !after.deprecated.empty())
    sink.add(kSymbolDeprecated).edit.after = after.deprecated;
  if (!before.deprecated.empty() && after.deprecated.empty()) sink.add(kSymbolUndeprecated);
  judge_restriction(sink, kAbstractChanged, before.abstract, after.abstract, "abstract", "concrete");
  if (old_symbol.kind() != new_symbol.kind()) return;
  if (before.async != after.async)
    set_values(sink.add(kAsyncChanged), text_of(before.async), text_of(after.async));
  judge_restriction(sink, kAccessChanged, before.read_only, after.read_only, "read-only", "settable");
  if (!before.value.empty() && !after.value.empty() && before.value != after.value)
    set_values(sink.add(kEnumMemberChanged), before.value, after.value);
}

void weigh_uncertain_loss(SymbolSink& sink, Change& change) {
  const Symbol& lost = *sink.pair().before;
  if (!lost.known().reach || (lost.own && lost.kind() == Member::Kind::kModule)) return;
  const std::string_view name = last_part(lost.name);
  PythonApi& api = *sink.context().surface().after.api;
  const std::string owner(parent_of(lost.name));
  const std::optional<Symbol> hook = reach(api, owner + ".__getattr__");
  if (lost.member != nullptr && (lost.member->form == Member::Form::kInstanceAttribute ||
                                 lost.member->form == Member::Form::kAnnotation)) {
    set_effect(change, kRisky,
               "code that reads it breaks, unless it is now set in a way that cannot be seen");
  } else if (hook && !hook->member->facts().unlisted && !name.starts_with("__")) {
    set_effect(change, kRisky, "__getattr__ may still answer for it");
  } else if (!lost.in_class() && name.starts_with('_') && name != "__version__" && api.find_public(owner)) {
    set_effect(change, kRisky, "it has left __all__, and other names with an underscore are not recorded");
  }
}

}  // namespace gitapi::python::compare
