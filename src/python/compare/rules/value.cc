// What an attribute holds, and whether its class or its instances hold it. Annotations are in types/.
#include <algorithm>

#include "gitapi/model/text.h"
#include "gitapi/python/api/builtins.h"
#include "gitapi/python/api/type_names.h"
#include "python/compare/rules/member_kinds.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

using Form = Member::Form;

// A golden gives an enum by its private name alone.
bool same_enum(const Symbol& before, const Symbol& after, PublicClasses& classes) {
  const auto is_in_own_enum = [](const Symbol& symbol) {
    return symbol.in_class() &&
           short_type_name(symbol.parent->implementation()) == short_type_name(symbol.member->type);
  };
  if (is_in_own_enum(before) && is_in_own_enum(after)) return true;
  const std::string_view was = short_type_name(before.member->type);
  const std::string_view now = short_type_name(after.member->type);
  const auto is_public = [&](Side side, const Symbol& symbol, std::string_view name) {
    return symbol.parent->find(name) != nullptr || classes.exports_short_name(side, name);
  };
  return classes.has_successor_called(was, now) ||
         (!is_public(Side::kAfter, after, was) && !is_public(Side::kBefore, before, now));
}

bool same_class(std::string_view before, std::string_view after, PublicClasses& classes) {
  return builtin_name(before) == builtin_name(after) || classes.successors(before).contains(after) ||
         (last_part(before) == last_part(after) && in_same_library(before, after));
}

bool derives_from(const Namespace* type, std::string_view base) {
  return type != nullptr && (std::ranges::count(type->lineage, base) > 0 || is_builtin_instance(*type, base));
}

// Its `type` is the declared one where it has an annotation.
std::string_view class_of_value(const Member& member) {
  const Typing& typing = member.typing();
  return typing.value != nullptr && typing.inferred != nullptr ? typing.inferred->name : member.type;
}

// A proxy is what it declares, so either class may answer for it.
bool holds_same_class(const Member& before, const Member& after, PublicClasses& classes) {
  const auto serves_as = [&](std::string_view was, std::string_view now) {
    return derives_from(classes.find_any(Side::kAfter, now), was) || classes.has_become(was, now) ||
           same_class(was, now, classes);
  };
  if (serves_as(before.type, after.type) || serves_as(class_of_value(before), class_of_value(after)))
    return true;
  // A first annotation often names a base, and the source need not show the value's own class.
  const bool hides_class = after.typing().value != nullptr && after.typing().inferred == nullptr;
  return hides_class && derives_from(classes.find_any(Side::kBefore, before.type), after.type);
}

// The value on the class only stood in until an instance had its own, and instances still have one at once.
bool was_placeholder(const Member& before, const Member& after) {
  const bool is_supplied =
      after.form == Form::kProperty || (after.form == Form::kInstanceAttribute && after.facts().set_by_init);
  const std::string& value = before.facts().value;
  const bool is_blank =
      is_flag(value) || (!value.empty() && value.find_first_not_of("0.'(), ") == std::string::npos);
  return is_supplied && (before.type == "NoneType" || (is_blank && before.facts().set_by_init));
}

bool same_type(const Symbol& before, const Symbol& after, PublicClasses& classes) {
  const std::string_view a = before.member->type;
  const std::string_view b = after.member->type;
  const Form was = before.member->form;
  const Form now = after.member->form;
  const Known known = before.known() & after.known();
  // The annotation is the promise, and the value only an example of it.
  if (known.types && before.member->typing().value != nullptr && after.member->typing().value != nullptr &&
      (was == Form::kTypeAlias) == (now == Form::kTypeAlias) &&
      (is_property(*before.member) || !is_property(*after.member) || is_instance_state(*after.member)))
    return true;
  if (known.identity && (type_text(*before.member).empty() || type_text(*after.member).empty())) return true;
  if (before.known().state != after.known().state && is_instance_state(*after.member)) return true;
  // Instances read it as before, and a property was of no use on the class.
  if (known.state && (was == Form::kProperty || (was == Form::kValue && now == Form::kField))) return true;
  if (known.state && was_placeholder(*before.member, *after.member)) return true;
  // A flag may be None, so only its value can change.
  if (known.traits && is_flag(before.member->facts().value) && is_flag(after.member->facts().value))
    return true;
  // A default on the class takes nothing from its instances.
  if ((a == b && was == now) || is_instance_state(*before.member)) return true;
  if (is_property(*before.member) || is_property(*after.member)) {
    return is_property(*before.member) == is_property(*after.member) &&
           (was != Form::kClassProperty || now == Form::kClassProperty);
  }
  if (was == Form::kEnumMember && now == was) return same_enum(before, after, classes);
  if (was == Form::kTypeAlias && now == was) return true;
  if (known.traits && was == Form::kValue && now == was)
    return holds_same_class(*before.member, *after.member, classes);
  return same_class(a, b, classes);
}

void explain_move_to_instances(const Symbol& after, Change& change) {
  const bool is_stored = after.member->form == Form::kInstanceAttribute;
  if (!is_stored && after.member->form != Form::kProperty) return;
  change.edit.wording = is_stored ? "{symbol} is now set on each instance, and no longer on its class"
                                  : "{symbol} is now a property, and no longer a value of its class";
  change.edit.impact = is_stored && !after.member->facts().set_by_init
                           ? "code that reads it on the class, or before a method has set it, breaks"
                           : "code that reads it on the class breaks";
  change.edit.advice = "Read it on an instance.";
  change.kinship.group = group_of_name(after);
}

}  // namespace

void judge_value(SymbolSink& sink) {
  const Symbol& before = *sink.pair().before;
  const Symbol& after = *sink.pair().after;
  if (!same_type(before, after, sink.context().classes)) {
    Change& change = sink.add(kAttributeTypeChanged);
    set_values(change, std::string(type_text(*before.member)), std::string(type_text(*after.member)));
    if ((before.known() & after.known()).state && before.member->form == Form::kValue)
      explain_move_to_instances(after, change);
  } else if (after.in_class() && !(before.known() & after.known()).marks &&
             !before.member->facts().abstract && after.member->facts().abstract) {
    Change& change = sink.add(kAbstractChanged);
    set_values(change, "concrete", "abstract");
    weigh_abstract(sink, change);
  }
}

}  // namespace gitapi::python::compare
