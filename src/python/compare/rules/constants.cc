// The literal values of constants and of an enum's members.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "gitapi/model/text.h"
#include "gitapi/python/api/literals.h"
#include "gitapi/python/api/operators.h"
#include "python/compare/calls/default_value.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

using enum Severity;

constexpr std::size_t kLongestValueShownWhole = 80;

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
    "A Python constant has another literal value. That is compatible where a dict only gains entries. A "
    "version is no such constant, and neither is a flag by which a class configures its base.",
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

// `cacheable = True`, where a base declares that name: it tells the base how this class works.
bool configures_base(const Symbol& symbol, PublicClasses& classes) {
  const Member& member = *symbol.member;
  if (!symbol.in_class() || !is_flag(member.facts().value) || lower_case(member.name) != member.name)
    return false;
  return std::ranges::any_of(symbol.parent->lineage, [&](const std::string& name) {
    const Namespace* base = classes.find_any(Side::kAfter, name);
    const PlacedMember* declared = base != nullptr ? base->find(member.name) : nullptr;
    return declared != nullptr && declared->member->facts().origin != member.facts().origin;
  });
}

// The items of a collection that the other lacks.
std::vector<std::string> own_items(std::string_view value, std::string_view other) {
  const std::vector<std::string_view> others = items_of_literal(other);
  const std::set<std::string_view> shared(others.begin(), others.end());
  std::vector<std::string> own;
  for (const std::string_view item : items_of_literal(value)) {
    if (!shared.contains(item)) own.emplace_back(item);
  }
  return own;
}

std::string_view without_frozenset(std::string_view value) {
  constexpr std::string_view kCall = "frozenset(";
  return value.starts_with("frozenset({") ? value.substr(kCall.size(), value.size() - kCall.size() - 1)
                                          : value;
}

// "'a', 'b' and 12 more"
std::string some_of(std::vector<std::string> items) {
  std::size_t shown = 1;
  for (std::size_t size = items[0].size(); shown < items.size() && size < kLongestValueShownWhole; ++shown)
    size += items[shown].size() + 2;
  const std::size_t rest = items.size() - shown;
  items.resize(shown);
  return join(items, ", ") + (rest > 0 ? fmt::format(" and {} more", rest) : "");
}

// Of two large collections that have items in common, it shows the others.
void show_items(Change& change, std::string_view was, std::string_view now) {
  if (was.empty() || now.empty() || was[0] != now[0]) return;
  was = without_frozenset(was);
  now = without_frozenset(now);
  std::vector<std::string> lost = own_items(was, now);
  std::vector<std::string> gained = own_items(now, was);
  if (lost.size() == items_of_literal(was).size() || (lost.empty() && gained.empty())) return;
  const bool is_dict = was[0] == '{' && items_of_literal(was, ':').size() > 1;
  if (is_dict && lost.empty()) set_effect(change, kCompatible, "it has only gained entries");
  if (std::max(was.size(), now.size()) <= kLongestValueShownWhole) return;
  if (lost.empty() || gained.empty()) {
    change.edit.wording = lost.empty() ? "{symbol} has gained {evidence}" : "{symbol} has lost {evidence}";
    change.edit.evidence = {some_of(lost.empty() ? gained : lost)};
  } else {
    change.edit.wording = "{symbol} has other items: {evidence}";
    change.edit.evidence = {some_of(lost) + " -> " + some_of(gained)};
  }
  // A digest stays, so that the fingerprint is the same from a golden.
  if (change.edit.before->starts_with('<') || change.edit.after->starts_with('<')) return;
  lost.emplace_back("...");
  gained.emplace_back("...");
  set_values(change, was[0] + join(lost, ", ") + was.back(), now[0] + join(gained, ", ") + now.back());
}

// One new entry renumbers its neighbours, and a name for another constant changes with that.
void group_constant(Change& change, const Member& constant, const std::string& source) {
  const std::string& origin = source.empty() ? constant.facts().origin : source;
  const std::string_view name = last_part(origin);
  const std::string_view home = parent_of(origin);
  if (constant.type == "int" && lower_case(name) != name) {
    const bool is_in_class = lower_case(last_part(home)) != last_part(home);
    change.kinship.group =
        fmt::format("numbers of {} {}", home, is_in_class ? "" : name.substr(0, name.find('_')));
  } else if (!origin.empty()) {
    change.kinship.group = fmt::format("value of {} {} {}", origin, *change.edit.before, *change.edit.after);
    change.kinship.derived = !source.empty();
  }
}

void report_constant(SymbolSink& sink, const Member& before, const Member& after) {
  const std::string& was = before.facts().value;
  const std::string& now = after.facts().value;
  Change& change = sink.add(kConstantChanged);
  set_values(change, was, now);
  if ((was == "None" && now == "False") || (was == "False" && now == "None"))
    return set_effect(change, kCompatible, "both are false");
  const ApiSurface& surface = sink.context().surface();
  const ValueEvidence evidence = surface.after.api->value_of(after).value_or(ValueEvidence());
  // A large value is a digest, and only the source has its items.
  const ValueEvidence old = was.starts_with('<')
                                ? surface.before.api->value_of(before).value_or(ValueEvidence())
                                : ValueEvidence{was};
  show_items(change, old.whole, now.starts_with('<') ? evidence.whole : now);
  group_constant(change, after, evidence.source);
}

}  // namespace

Kinds constant_kinds() { return {&kEnumMemberChanged, &kConstantChanged}; }

bool is_flag(std::string_view value) { return value == "True" || value == "False" || value == "None"; }

void judge_constant(SymbolSink& sink) {
  const Member& before = *sink.pair().before->member;
  const Member& after = *sink.pair().after->member;
  const std::string& was = before.facts().value;
  const std::string& now = after.facts().value;
  if (was.empty() || now.empty() ||
      same_source_default(was, now, before.facts().known == after.facts().known))
    return;
  if (after.form == Member::Form::kEnumMember) {
    Change& change = sink.add(kEnumMemberChanged);
    // One new member renumbers all that follow it.
    change.kinship.group = "values of " + std::string(parent_of(after.facts().origin));
    return set_values(change, was, now);
  }
  const auto has_other_type = [](const Change& change) { return change.edit.rule == &kAttributeTypeChanged; };
  if (before.form != Member::Form::kValue || after.form != before.form || is_version(after) ||
      std::ranges::any_of(sink.added(), has_other_type) ||
      configures_base(*sink.pair().after, sink.context().classes) ||
      (is_flag(now) && configures_base(*sink.pair().before, sink.context().classes)))
    return;
  report_constant(sink, before, after);
}

}  // namespace gitapi::python::compare
