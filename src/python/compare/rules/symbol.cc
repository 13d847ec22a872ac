#include <algorithm>

#include "gitapi/model/text.h"
#include "gitapi/python/api/builtins.h"
#include "gitapi/python/api/type_names.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

using enum Severity;
using Kind = Member::Kind;
using Form = Member::Form;

std::string describe(const Symbol& symbol) {
  switch (symbol.kind()) {
    case Kind::kModule:
      return "module";
    case Kind::kClass:
      return "class";
    case Kind::kCallable:
      return symbol.in_class() ? "method" : "function";
    case Kind::kAttribute:
      if (is_instance_state(*symbol.member)) return std::string(type_text(*symbol.member));
      return is_property(*symbol.member) ? "property" : "attribute";
    default:
      return symbol.kind() == Kind::kField ? "field" : "enum value";
  }
}

// An instance of a library's own class may define __call__; a built-in value or a property does not.
bool may_be_callable(const Symbol& symbol, PublicClasses& classes, Side side) {
  if (symbol.kind() == Kind::kCallable || symbol.kind() == Kind::kClass) return true;
  if (symbol.kind() != Kind::kAttribute) return false;
  const std::string_view type = symbol.member->type;
  if (symbol.known().traits && type.empty() && !is_property(*symbol.member)) return true;
  if (is_instance_state(*symbol.member) || symbol.member->form == Form::kTypeAlias) return true;
  const Namespace* own = symbol.known().traits ? classes.find_any(side, type) : nullptr;
  if (own != nullptr && own->find_reachable("__call__") != nullptr) return true;

  return !symbol.known().identity && !is_property(*symbol.member) && !is_builtin(type) &&
         (type.find('.') != std::string_view::npos || type.ends_with("function") ||
          type.ends_with("method") || type.ends_with("method_descriptor"));
}

bool has_public_members(const Namespace& space) {
  return std::ranges::any_of(
      space.members, [](const PlacedMember& placed) { return !placed.member->name.starts_with('_'); });
}

// Its parameters are then compared with those of the function that it replaces.
bool shows_constructor(const Symbol& symbol) {
  const PlacedMember* init = symbol.own ? symbol.own->constructor() : nullptr;
  return init != nullptr && !has_hidden_signature(*init->member, true);
}

void judge_kind(SymbolSink& sink) {
  const Symbol& before = *sink.pair().before;
  const Symbol& after = *sink.pair().after;
  Change& change = sink.add(kKindChanged);
  set_values(change, describe(before), describe(after));
  change.edit.signature_before = signature_of(before);
  change.edit.signature_after = signature_of(after);
  const bool loses_members =
      after.kind() == Kind::kCallable || (before.kind() == Kind::kClass && !before.known().identity);
  if (loses_members && before.own && has_public_members(*before.own)) return;
  if (before.kind() == Kind::kCallable && !before.in_class() && !after.known().identity &&
      shows_constructor(after)) {
    set_effect(change, kCompatible, "its constructor takes the calls");
  } else if (before.kind() == Kind::kClass && after.member != nullptr &&
             after.member->form == Form::kTypeAlias) {
    change.edit.wording = "{symbol} changed from a class to a type alias";
    set_effect(change, kRisky, "code that calls it, extends it or gives it to isinstance may break");
  } else if (may_be_callable(before, sink.context().classes, Side::kBefore) &&
             may_be_callable(after, sink.context().classes, Side::kAfter)) {
    set_effect(change, kRisky, "it can probably still be called, but other uses may break");
  } else if (before.kind() != Kind::kCallable && before.kind() != Kind::kClass &&
             after.kind() != Kind::kCallable &&
             (before.kind() == Kind::kAttribute || after.kind() == Kind::kAttribute)) {
    set_effect(change, kRisky, "code that relies on what it was may break");
  }
}

// `store_class = Store` in a class is an attribute like any other, though what it holds is a class.
bool holds_any_value(const Symbol& symbol) {
  if (!symbol.in_class() || !symbol.known().traits) return false;
  const Facts& facts = symbol.member->facts();
  return symbol.kind() == Kind::kAttribute ||
         (symbol.kind() == Kind::kClass && (!facts.see.empty() || facts.foreign));
}

// Both are instances of one class that can be called, and only an annotation hides that of the second.
bool is_annotated_as(const Symbol& object, const Symbol& declared) {
  return object.kind() == Kind::kCallable && declared.kind() == Kind::kAttribute &&
         object.member->typing().value != nullptr &&
         is_equal(object.member->typing().value, declared.member->typing().inferred);
}

// `store_class = Store[int]` still makes and names a Store.
bool is_alias_of(const Symbol& alias, const Symbol& type) {
  return alias.member->form == Form::kTypeAlias && !alias.member->facts().see.empty() &&
         alias.member->facts().see == type.member->facts().see;
}

std::string held_type(const Symbol& symbol) {
  const std::string_view type = symbol.kind() == Kind::kClass ? "type" : type_text(*symbol.member);
  return std::string(type.empty() ? "object" : type);
}

// It is there, and its source does not show what it is.
void judge_unsettled(SymbolSink& sink) {
  const Symbol& before = *sink.pair().before;
  const Facts& was = before.member->facts();
  const Facts& now = sink.pair().after->member->facts();
  if (!now.unsettled || now.unlisted || !(was.known & now.known).wrappers) return;
  if (was.foreign && now.foreign) {
    // A name that moves inside its library, or to or from a backport of it, is the same thing.
    const std::string_view a = package_of(was.origin);
    const std::string_view b = package_of(now.origin);
    if (a.starts_with(b) || b.starts_with(a)) return;
    set_values(sink.add(kAttributeTypeChanged), was.origin, now.origin);
  } else if (!was.unsettled && before.kind() != Kind::kAttribute) {
    Change& change = sink.add(kKindChanged);
    set_values(change, describe(before), now.foreign ? "re-export" : "computed value");
    set_effect(change, kRisky, "the source no longer shows how it can be used");
  }
}

// A plain function has none of the members that a callable object had.
void judge_callable_object(SymbolSink& sink) {
  const Symbol& before = *sink.pair().before;
  const Symbol& after = *sink.pair().after;
  const SharedType& type = before.member->typing().value;
  if (type == nullptr || after.member->typing().value != nullptr || !after.known().types) return;
  const Namespace* space = sink.context().classes.find_any(Side::kBefore, type->name);
  if (space == nullptr || !has_public_members(*space)) return;
  Change& change = sink.add(kKindChanged);
  set_values(change, "callable object", describe(after));
  set_effect(change, kRisky, "it can still be called, but code that uses its other members breaks");
}

void judge_leftovers(SymbolSink& sink, const std::string& before, const std::string& after) {
  if (before == after) return;
  Change& change = sink.add(kUnclassified);
  set_values(change, unless_empty(before), unless_empty(after));
  // A new field in the generator reaches every symbol at once, and is one cause.
  change.kinship = {.alias_key = "unknown fields"};
}

void judge_body(SymbolSink& sink, const Namespace& before, const Namespace& after) {
  // A message that is recorded as its class shows no options.
  if (before.class_style != after.class_style) return;
  judge_deprecation(sink, before.deprecated, after.deprecated);
  judge_leftovers(sink, before.unknown, after.unknown);
}

}  // namespace

Kinds symbol_kinds() { return {&kAttributeTypeChanged, &kKindChanged, &kSymbolRenamed}; }

void judge_deprecation(SymbolSink& sink, bool before, bool after) {
  if (after && !before) sink.add(kSymbolDeprecated).edit.wording = "{symbol} is deprecated";
  if (before && !after) sink.add(kSymbolUndeprecated);
}

SpelledSignature signature_of(const Symbol& symbol) {
  const PlacedMember* init = symbol.own ? symbol.own->constructor() : nullptr;
  return init != nullptr ? spelled(init->member, true) : spelled(symbol.member, symbol.in_class());
}

void judge_symbol(SymbolSink& sink) {
  const Pair& pair = sink.pair();
  const Symbol& before = *pair.before;
  const Symbol& after = *pair.after;
  if (!pair.evidence.empty()) {
    Change& change = sink.add(kSymbolRenamed);
    change.place.from = before.name;
    change.edit.evidence = pair.evidence;
    weigh_uncertain_loss(sink, change);
    change.edit.signature_before = signature_of(before);
    change.edit.signature_after = signature_of(after);
  }
  if (before.member != nullptr && after.member != nullptr &&
      (before.member->facts().unsettled || after.member->facts().unsettled))
    return judge_unsettled(sink);
  if (after.member != nullptr && after.member->form == Form::kAnnotation && before.member != nullptr &&
      !is_property(*before.member)) {
    Change& change = sink.add(kKindChanged);
    set_values(change, describe(before), describe(after));
    change.edit.impact = "it has no value any more, so code that reads it breaks";
    return;
  }
  if (before.kind() != after.kind() && (is_annotated_as(before, after) || is_annotated_as(after, before)))
    return;
  if (before.kind() != after.kind() && holds_any_value(before) && holds_any_value(after)) {
    if (is_alias_of(before, after) || is_alias_of(after, before)) return;
    return set_values(sink.add(kAttributeTypeChanged), held_type(before), held_type(after));
  }
  if (before.kind() != after.kind()) return judge_kind(sink);
  if (after.kind() == Kind::kAttribute) judge_value(sink);
  if (after.kind() == Kind::kCallable) judge_callable_object(sink);
  if (before.member != nullptr && after.member != nullptr) {
    judge_leftovers(sink, before.member->facts().unknown, after.member->facts().unknown);
    judge_leftovers(sink, before.member->facts().unknown_of_call, after.member->facts().unknown_of_call);
  }
  if (before.body() != nullptr && after.body() != nullptr) judge_body(sink, *before.body(), *after.body());
}

}  // namespace gitapi::python::compare
