#include <algorithm>
#include <array>

#include "formats/dotnet/rules/constants.h"
#include "formats/dotnet/rules/rules.h"
#include "formats/dotnet/spelling.h"
#include "formats/typed/rules/rules.h"

namespace gitapi::formats::dotnet {
namespace {

using namespace typed;

// Compilers have spelled the empty value in several ways.
std::string_view meaning_of(std::string_view value) {
  return value.starts_with("default(") || value == "null" || value == "Nothing" ? "default" : value;
}

bool can_be_omitted(const Param& param) {
  return param.default_value || std::ranges::count(param.marks, "params") > 0;
}

// The conversions that C# makes by itself, between numbers, to a nullable value, and to object.
bool converts(std::string_view from, std::string_view to) {
  if (to.ends_with('?') && !from.ends_with('?')) to.remove_suffix(1);
  if (from == to || (to == "object" && from.find(' ') == std::string_view::npos)) return true;
  constexpr auto kWider = std::to_array<std::pair<std::string_view, std::string_view>>({{"sbyte", "short"},
                                                                                        {"byte", "short"},
                                                                                        {"byte", "ushort"},
                                                                                        {"char", "ushort"},
                                                                                        {"short", "int"},
                                                                                        {"ushort", "int"},
                                                                                        {"ushort", "uint"},
                                                                                        {"int", "long"},
                                                                                        {"int", "nint"},
                                                                                        {"uint", "long"},
                                                                                        {"uint", "ulong"},
                                                                                        {"uint", "nuint"},
                                                                                        {"nint", "long"},
                                                                                        {"nuint", "ulong"},
                                                                                        {"long", "float"},
                                                                                        {"long", "decimal"},
                                                                                        {"ulong", "float"},
                                                                                        {"ulong", "decimal"},
                                                                                        {"float", "double"}});
  return std::ranges::any_of(
      kWider, [&](const auto& step) { return step.first == from && converts(step.second, to); });
}

// Whether a call with only the first `count` arguments still compiles, against another overload.
bool takes_shorter_call(const Version& version, std::size_t count) {
  const Member& member = *version.member;
  const auto given = std::span(member.params).first(count);
  const auto fits = [](const Param& argument, const Param& param) {
    return argument.name == param.name && converts(argument.type.key, param.type.key);
  };
  const auto overloads = version.type->starting_with(member.key.substr(0, member.key.find('(') + 1));
  return std::ranges::any_of(overloads, [&](const Member& other) {
    const bool is_used_alike = ((member.traits ^ other.traits) & kStatic) == 0 &&
                               (other.is(kFreestanding) || !member.is(kFreestanding)) &&
                               other.is_setter == member.is_setter &&
                               (other.result.key == member.result.key || member.result.key == "void");
    return is_used_alike && other.params.size() >= count &&
           std::ranges::equal(given, std::span(other.params).first(count), fits) &&
           std::ranges::all_of(std::span(other.params).subspan(count), can_be_omitted);
  });
}

void judge_default(const TypePair& pair, const MemberPair& members, const Param& before, std::size_t at,
                   Verdicts& verdicts) {
  const Param& after = members.after.member->params[at];
  Ruling ruling{.param = after.name};
  if (before.default_value) ruling.before = shown_default(*before.default_value);
  if (after.default_value) ruling.after = shown_default(*after.default_value);
  if (before.default_value && after.default_value) {
    const std::string_view old_value = meaning_of(*before.default_value);
    const std::string_view new_value = meaning_of(*after.default_value);
    // A new type brings its own spelling of the default.
    if (old_value == new_value || before.type.key != after.type.key ||
        is_same_constant(members, *before.default_value, *after.default_value))
      return;
    if (ruling.before == ruling.after)
      ruling = {.before = before.default_value, .after = after.default_value, .param = after.name};
    ruling.rule = &kParamDefaultChanged;
    ruling.harm =
        risky(kSource, "calls that omit it pass the new value once recompiled, and the old one until then");
  } else if (before.default_value) {
    ruling.rule = &kParamRequired;
    ruling.harm = takes_shorter_call({pair.after.api, pair.after.type, members.after.member}, at)
                      ? harmless("another overload takes the calls that omit it")
                      : breaking(kSource, "calls that omit it break when they are recompiled");
  } else if (after.default_value) {
    ruling.rule = &kParamOptional;
  } else {
    return;
  }
  report(verdicts, members, std::move(ruling));
}

}  // namespace

std::optional<Harm> harm_of_readonly_reference(const Version& member, const TypeName& before,
                                               const TypeName& after) {
  const auto goes = [&](std::string_view from, std::string_view to) {
    return before.text.starts_with(from) && after.text.starts_with(to) &&
           std::string_view(before.text).substr(from.size()) ==
               std::string_view(after.text).substr(to.size());
  };
  if (goes("in ", "ref readonly ")) {
    return risky(kSource,
                 "calls without `in` or `ref` get a warning, and before C# 12 only calls with `ref` compile");
  }
  if (goes("ref readonly ", "in ")) return risky(kSource, "calls that pass it with `ref` get a warning");
  // Only a virtual method has `readonly` in its signature. A type with no constructor may be an interface.
  const bool may_be_virtual = member.member->is(kVirtual | kAbstract | kOverride) ||
                              (!member.member->is(kStatic) && member.type->constructors().empty());
  if (goes("ref ", "ref readonly ") && !may_be_virtual)
    return harmless("calls with `ref` still compile and link");
  return std::nullopt;
}

void judge_parameters(const TypePair& pair, const MemberPair& members, Verdicts& verdicts) {
  const Member& before = *members.before.member;
  const Member& after = *members.after.member;
  for (std::size_t from = 0; from < before.params.size(); ++from) {
    if (members.alignment.successor[from] == match::Alignment::kGone) continue;
    const auto to = static_cast<std::size_t>(members.alignment.successor[from]);
    const Param& param = after.params[to];
    judge_default(pair, members, before.params[from], to, verdicts);
    judge_marks(members, before.params[from], param, param.name, kSource, verdicts);
    const Flow flow = param.type.key.starts_with("out ")   ? Flow::kOut
                      : param.type.key.starts_with("ref ") ? Flow::kBothWays
                                                           : Flow::kIn;
    // An unmarked type with the default null is a reference type that is only now annotated.
    const Param& old = before.params[from];
    const bool was_nullable = old.default_value == "null" && old.type.text + "?" == param.type.text;
    if (!was_nullable) judge_annotations(members, old.type, param.type, flow, param.name, verdicts);
  }
  // A field may be an event, to which nobody assigns, and the file does not say.
  const bool is_written = before.is(kMutable) && after.is(kMutable);
  judge_annotations(members, before.result, after.result, is_written ? Flow::kBothWays : Flow::kOut, "",
                    verdicts);
}

}  // namespace gitapi::formats::dotnet
