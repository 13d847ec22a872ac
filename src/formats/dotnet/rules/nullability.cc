#include <algorithm>
#include <cctype>

#include "formats/dotnet/language.h"
#include "formats/dotnet/rules/rules.h"
#include "formats/dotnet/type_names.h"
#include "formats/dotnet/types.h"
#include "formats/typed/rules/rules.h"
#include "formats/typed/source/facts.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::dotnet {
namespace {

using namespace typed;

// What a changed mark means, from the mildest.
enum class Shift { kNone, kSafer, kWarns, kUnknown, kOtherType };

// Under `#nullable enable` a reference type has a mark, but files that are kept by hand miss some.
bool is_proven_reference(std::string_view name, const MemberPair& members) {
  const bool is_stock = name == "string" || name == "object" || name == "[]" || name == "System.Action" ||
                        name == "System.Func" || name == "System.Threading.Tasks.Task" ||
                        name == "System.Type" || name == "System.Uri";
  const Api& api = *members.after.api;
  if (is_stock || api.proves_reference(name) || members.before.api->proves_reference(name)) return true;
  // The project that declares the type may know more.
  const Api* home = api.home_of(name);
  const auto is_open = [](const Member& member) { return member.is(kVirtual | kAbstract); };
  return home != nullptr &&
         (home->proves_reference(name) || std::ranges::any_of(home->find(name)->members, is_open));
}

bool is_named_like_reference(std::string_view name) {
  const std::string_view last = last_part(name);
  const bool is_collection =
      name.starts_with("System.Collections.") && last != "KeyValuePair" && last != "ImmutableArray";
  const bool is_interface = is_named_like_interface(name) && !last.starts_with("IP");
  return is_interface || is_collection || last.ends_with("Exception") || last.ends_with("EventHandler");
}

std::optional<bool> is_declared_as_value(std::string_view name, const Api& api) {
  const Api* home = api.home_of(name);
  if (home != nullptr && home->find(name)->noun == "enum") return true;
  // A generic type's key has more than its name.
  source::Sources* sources = (home != nullptr ? home : &api)->sources;
  if (sources == nullptr || (home == nullptr && name.starts_with("System."))) return std::nullopt;
  const std::vector<source::Found> found = source::find_type(*sources, name);
  return found.empty() ? std::nullopt : std::optional(found[0].declared->is(source::kValueType));
}

// Under `where T : struct`, `T?` is Nullable<T>.
bool is_constrained_to_values(std::string_view parameter, const Version& member) {
  return std::ranges::any_of(source::declarations_of(member), [&](const source::Found& found) {
    for (const source::Declared* declared = found.declared; declared != nullptr; declared = declared->outer) {
      if (std::ranges::count(declared->value_type_parameters, parameter) > 0) return true;
    }
    return false;
  });
}

Shift shift_of(const Nullability& before, const Nullability& after, Flow flow, const MemberPair& members) {
  if (before.mark == after.mark || (before.mark != '?' && after.mark != '?')) return Shift::kNone;
  const bool opens = after.mark == '?';
  const Shift by_flow = flow == (opens ? Flow::kIn : Flow::kOut) ? Shift::kSafer : Shift::kWarns;
  if (before.mark == '!' || after.mark == '!') return by_flow;
  // One side has no mark. That is a value type, or a reference type that was never annotated.
  const Member& unmarked = *(opens ? members.before : members.after).member;
  const Version& marked = opens ? members.after : members.before;
  const bool is_annotated = marked.member->is(kAnnotated | kOblivious);
  if (after.is_type_parameter) {
    if (is_constrained_to_values((opens ? after : before).name, marked)) return Shift::kOtherType;
    if (unmarked.is(kAnnotated)) return by_flow;
    return is_annotated ? Shift::kNone : Shift::kOtherType;
  }
  if (is_proven_reference(after.name, members)) return Shift::kNone;
  if (const std::optional<bool> is_value = is_declared_as_value(after.name, *members.after.api))
    return *is_value ? Shift::kOtherType : Shift::kNone;
  if (unmarked.is(kAnnotated)) return Shift::kOtherType;
  if (is_named_like_reference(after.name)) return Shift::kNone;
  return is_annotated ? Shift::kUnknown : Shift::kOtherType;
}

Harm harm_of(Shift shift) {
  if (shift == Shift::kSafer) return harmless("no caller gets a new warning");
  if (shift == Shift::kWarns) return risky(kSource, kNullabilityChanged.impact);
  return risky(kSource,
               "only the source can tell a newly annotated class from a value type that became another");
}

}  // namespace

void judge_annotations(const MemberPair& members, const TypeName& before, const TypeName& after, Flow flow,
                       const std::string& param, Verdicts& verdicts) {
  if (before.text == after.text || before.key != after.key) return;
  const TypeParts old_parts = parts_of(before.text, before.key);
  const TypeParts new_parts = parts_of(after.text, after.key);
  Shift shift = Shift::kNone;
  for (std::size_t i = 0; i < std::min(old_parts.marks.size(), new_parts.marks.size()); ++i) {
    shift = std::max(shift, shift_of(old_parts.marks[i], new_parts.marks[i], flow, members));
  }
  const Member& member = *members.before.member;
  const RuleInfo& retyping = !param.empty()          ? kParamTypeChanged
                             : member.is_attribute() ? kAttributeTypeChanged
                                                     : kReturnTypeChanged;
  Ruling ruling;
  if (shift == Shift::kOtherType) {
    ruling = retyped(csharp(), retyping, breaking(member.users), before, after);
  } else if (old_parts.element_names != new_parts.element_names) {
    const Harm harm =
        old_parts.element_names.empty()
            ? harmless("only the elements of a tuple gain names")
            : breaking(kSource, "code that names an element of the tuple breaks when it is recompiled");
    ruling = retyped(csharp(), retyping, harm, before, after);
  } else if (shift != Shift::kNone) {
    ruling = retyped(csharp(), kNullabilityChanged, harm_of(shift), before, after);
    if (!param.empty()) ruling.wording = "{symbol}: parameter {param} changed from {before} to {after}";
    if (param.empty() && !member.is_attribute()) ruling.wording = kReturnTypeChanged.headline;
  } else {
    return;
  }
  ruling.param = param;
  report(verdicts, members, std::move(ruling));
}

}  // namespace gitapi::formats::dotnet
