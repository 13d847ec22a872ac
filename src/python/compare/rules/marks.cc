// What marks a name as public, deprecated, abstract or read-only, and its value.
#include "gitapi/model/text.h"

#include <algorithm>

#include "gitapi/python/api/operators.h"
#include "python/compare/calls/default_value.h"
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
constexpr RuleInfo kEnumMemberChanged{"enum_member.changed",
                                      Subject::kAttribute,
                                      Event::kChanged,
                                      kRisky,
                                      "{symbol} changed value from {before} to {after}",
                                      "code and data that hold the old value may break",
                                      "A member of a Python enum has another value.",
                                      "class Color(Enum):\n  RED = 1",
                                      "class Color(Enum):\n  RED = 2"};

constexpr RuleInfo kConstantChanged{
    "constant.changed",
    Subject::kAttribute,
    Event::kChanged,
    kRisky,
    "{symbol} changed from {before} to {after}",
    "code that relies on the old value may behave differently",
    "A Python constant has another literal value. A version is no such constant.",
    "CURRENCIES = (\"EUR\", \"USD\")",
    "CURRENCIES = (\"EUR\",)"};

// It changes with every release, as a date or an author in a name such as __date__ may.
bool is_version(const Member& constant) {
  const std::string& value = constant.facts().value;
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  // '1.2', (1, 2) or '1.2.0rc1', and not 2 or '2023-06-01', which number a protocol or a format.
  const bool has_parts = value.size() > 2 && (value[0] == '\'' || value[0] == '(') && is_digit(value[1]) &&
                         value.find_first_of(".,") != std::string::npos;
  const std::string name = lower_case(constant.name);
  const bool is_in_version_module =
      last_part(parent_of(constant.facts().origin)).find("version") != std::string_view::npos;
  return is_special_name(name) || name == "version" || is_in_version_module ||
         (has_parts && (name.find("version") != std::string::npos || name == "release"));
}

void judge_literal(SymbolSink& sink, const Member& before, const Member& after) {
  const std::string& was = before.facts().value;
  const std::string& now = after.facts().value;
  if (was.empty() || now.empty() ||
      same_source_default(was, now, before.facts().known == after.facts().known))
    return;
  if (after.form == Member::Form::kEnumMember) return set_values(sink.add(kEnumMemberChanged), was, now);
  const auto has_other_type = [](const Change& change) { return change.edit.rule == &kAttributeTypeChanged; };
  if (before.form != Member::Form::kValue || after.form != before.form || is_version(after) ||
      std::ranges::any_of(sink.added(), has_other_type))
    return;
  set_values(sink.add(kConstantChanged), was, now);
}

void judge_listing(SymbolSink& sink) {
  const Symbol& before = *sink.pair().before;
  const Symbol& after = *sink.pair().after;
  if (after.member == nullptr || after.in_class() || before.known().exports != after.known().exports) return;
  // A module is public by its name, whatever its package makes of it.
  if (after.known().exports && after.own && after.own->path == after.name && !after.own->unlisted) return;
  if (before.kind() == Member::Kind::kModule && before.own && !after.member->facts().see.empty()) {
    sink.add(kUnlisted).edit.impact =
        "it is still an attribute of its parent, but cannot be imported by that name";
  } else if (after.member->facts().unlisted) {
    sink.add(kUnlisted);
  }
}

}  // namespace

Kinds mark_kinds() {
  return {&kUnlisted,        &kSymbolDeprecated, &kSymbolUndeprecated, &kConstantChanged,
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
  if ((before.foreign && after.foreign) || before.unsettled || after.unsettled) return;
  // An import sees only some deprecations, so one that the source shows may not be new.
  if (before.deprecated.empty() && !after.deprecated.empty() && before.known.traits == after.known.traits)
    sink.add(kSymbolDeprecated).edit.after = after.deprecated;
  if (!before.deprecated.empty() && after.deprecated.empty()) sink.add(kSymbolUndeprecated);
  judge_restriction(sink, kAbstractChanged, before.abstract, after.abstract, "abstract", "concrete");
  if (old_symbol.kind() != new_symbol.kind()) return;

  judge_restriction(sink, kAccessChanged, before.read_only, after.read_only, "read-only", "settable");
  judge_literal(sink, *old_symbol.member, *new_symbol.member);
}

void judge_restriction(SymbolSink& sink, const RuleInfo& rule, bool before, bool after, const char* with,
                       const char* without) {
  if (before == after) return;
  Change& change = sink.add(rule);
  set_values(change, before ? with : without, after ? with : without);
  if (!after) set_effect(change, kCompatible, "");
  if (after && &rule == &kAbstractChanged) sink.charge_to_owner(change);
}

}  // namespace gitapi::python::compare
