#include <algorithm>

#include "formats/dotnet/rules/bases.h"
#include "formats/dotnet/rules/constants.h"
#include "formats/dotnet/rules/rules.h"
#include "formats/dotnet/types.h"
#include "formats/typed/rules/kinds.h"
#include "formats/typed/source/facts.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::dotnet {
namespace {

using namespace typed;

const char* noun_of(const Member& member) {
  switch (member.sort) {
    case Sort::kProperty:
      return "property";
    case Sort::kField:
      return "field";
    case Sort::kConstant:
      return "constant";
    case Sort::kEnumValue:
      return "enum value";
    default:
      return "method";
  }
}

const char* dispatch_of(const Member& member) {
  if (member.is(kAbstract)) return "abstract";
  if (member.is(kOverride)) return member.is(kFinal) ? "sealed override" : "override";
  return member.is(kVirtual) ? "virtual" : "not virtual";
}

bool can_be_overridden(const Member& member) {
  return member.is(kAbstract | kVirtual) || (member.is(kOverride) && !member.is(kFinal));
}

Harm harm_of_dispatch(const TypePair& pair, const Member& before, const Member& after) {
  const bool closes = can_be_overridden(before) && !can_be_overridden(after);
  const bool is_owed = after.is(kAbstract) && !before.is(kAbstract);
  if (closes || is_owed) return harm_to_derived_types(pair, is_owed ? &after : nullptr);
  if (!before.is(kAbstract | kVirtual | kOverride) && after.is(kVirtual)) {
    return risky(kBinaries, "compiled callers may call past a new override");
  }
  return harmless();
}

void judge_modifiers(const TypePair& pair, const MemberPair& members, Verdicts& verdicts) {
  const Member& before = *members.before.member;
  const Member& after = *members.after.member;
  const auto check = [&](unsigned trait, const char* without, const char* with, Harm of_gaining,
                         Harm of_losing) {
    if (before.is(trait) && !after.is(trait))
      report(verdicts, members, {&kModifierChanged, of_losing, "", with, without});
    if (after.is(trait) && !before.is(trait))
      report(verdicts, members, {&kModifierChanged, of_gaining, "", without, with});
  };
  if (before.sort == Sort::kField) check(kFinal, "writable", "readonly", breaking(kCallers), harmless());
  check(kVolatile, "plain", "volatile", breaking(kBinaries), breaking(kBinaries));
  // The two are different methods to compiled code.
  if (before.is_setter) check(kInitOnly, "set", "init", breaking(kCallers), breaking(kBinaries));
  check(kRequired, "optional", "required", breaking(kSource), harmless());
  if (std::string_view(dispatch_of(before)) != dispatch_of(after)) {
    const Harm harm = harm_of_dispatch(pair, before, after);
    report(verdicts, members, {&kModifierChanged, harm, "", dispatch_of(before), dispatch_of(after)});
  }
}

// What is left of an override that goes.
Harm harm_of_lost_override(const TypePair& pair, const Member& gone) {
  const bool can_matter = !gone.is(kFinal) || gone.result.key.find('.') != std::string::npos;
  const std::string_view name = gone.name;
  if (!can_matter || name == "ToString" || name == "Equals" || name == "GetHashCode" || name.starts_with('~'))
    return harmless();
  const std::optional<Bases> bases = bases_of(pair.after);
  const Member* inherited = bases ? find_in_bases(*bases, gone).member : nullptr;
  if (inherited == nullptr) return harmless();
  const std::string& result = inherited->result.key;
  if (result != pair.renames->applied_to(gone.result.key) && result.find('$') == std::string::npos)
    return breaking(kCallers, "its result was narrower than that of the inherited one, so callers break");
  if (!inherited->is(kAbstract) || gone.is(kAbstract) || harm_to_derived_types(pair).affects == kNobody)
    return harmless();
  return breaking(kSubclasses, "the inherited one is abstract, so those who derive from the type break");
}

// The runtime finds a method in a base class, but not a field, and nothing in a base interface.
bool judge_if_moved_up(const TypePair& pair, const Member& gone, Verdicts& verdicts) {
  if (gone.sort != Sort::kMethod && gone.sort != Sort::kProperty) return false;
  const std::optional<Bases> bases = gone.is(kFreestanding | kOperator) ? std::nullopt : bases_of(pair.after);
  const Version found = bases ? find_in_bases(*bases, gone) : Version();
  if (!found || found.member->result.key != pair.renames->applied_to(gone.result.key) ||
      found.member->sort != gone.sort || ((found.member->traits ^ gone.traits) & (kStatic | kInitOnly)) != 0)
    return false;
  const auto is_protected = [](const Version& version) {
    return source::is_marked(version, source::kProtected) == true;
  };
  if (is_protected(found) && !is_protected(pair.before.with(gone))) return false;
  Harm harm = harm_of_dispatch(pair, gone, *found.member);
  if (harm.severity != Severity::kBreaking) harm = harmless();
  if (!std::ranges::equal(gone.params, found.member->params, [](const Param& a, const Param& b) {
        return a.name == b.name && (b.default_value || !a.default_value);
      })) {
    harm = breaking(harm.affects | kSource, "the inherited one has other parameter names, or fewer defaults");
  }
  report(verdicts, {pair.before.with(gone), {}}, {&kMovedUp, harm, "", std::nullopt, found.type->symbol});
  return true;
}

Harm harm_of_new_interface_member(const TypePair& pair, const Member& member) {
  const bool is_named_so = pair.before.type->noun == "interface" && pair.after.type->noun == "interface";
  if (!pair.before.type->constructors().empty() || !pair.after.type->constructors().empty())
    return harmless();
  const std::optional<bool> is_interface = source::is_marked(pair.after, source::kInterface);
  if (!is_interface.value_or(is_named_so)) return harmless();
  const std::optional<bool> has_body =
      is_interface ? source::is_marked(pair.after.with(member), source::kWithBody) : std::nullopt;
  if (has_body) return *has_body ? harmless("it has a default implementation") : harm_to_derived_types(pair);
  return risky(kSubclasses, "implementations break unless it has a body, which only the source can tell");
}

}  // namespace

void judge_kept_member(const TypePair& pair, const MemberPair& members, Verdicts& verdicts) {
  const Member& before = *members.before.member;
  const Member& after = *members.after.member;
  if (std::string_view(noun_of(before)) != noun_of(after)) {
    report(verdicts, members, {&kKindChanged, breaking(before.users), "", noun_of(before), noun_of(after)});
    return;
  }
  if (before.is(kStatic) != after.is(kStatic)) {
    report(verdicts, members,
           {&kKindChanged, breaking(before.users), "", before.is(kStatic) ? "static" : "instance member",
            after.is(kStatic) ? "static" : "instance member"});
  } else {
    judge_modifiers(pair, members, verdicts);
  }
  if (before.value != after.value && pair.renames->applied_to(before.value) != after.value &&
      !is_same_constant(members, before.value, after.value)) {
    const bool is_numbered = before.sort == Sort::kEnumValue;
    const Harm harm{is_numbered ? kBreaking : kRisky, kBinaries, kValueChanged.impact};
    report(verdicts, members,
           {is_numbered ? &kEnumValue.changed : &kValueChanged, harm, "", before.value, after.value});
  }
  judge_parameters(pair, members, verdicts);
}

bool judge_if_inherited(const TypePair& pair, const Member& gone, Verdicts& verdicts) {
  if (!gone.is(kOverride)) return judge_if_moved_up(pair, gone, verdicts);
  report(verdicts, {pair.before.with(gone), {}},
         {&kOverrideRemoved, harm_of_lost_override(pair, gone), "{owner} drops {shown}"});
  return true;
}

Harm harm_of_new_member(const TypePair& pair, const Member& member) {
  if (member.is(kAbstract)) return harm_to_derived_types(pair, &member);
  if (member.is(kOverride) && member.is(kFinal)) return harm_to_derived_types(pair);
  if (member.is(kRequired)) return breaking(kSource, "it is required, so code that creates the type breaks");
  const bool is_plain = !member.is(kStatic | kVirtual | kOverride | kFinal) &&
                        member.sort != Sort::kConstructor && member.sort <= Sort::kField &&
                        !pair.after.type->is(kContainer);
  return is_plain ? harm_of_new_interface_member(pair, member) : harmless();
}

// A member of an extension block also has a line as the static method that it is compiled to.
Harm harm_of_lost_member(const TypePair& pair, const Member& member) {
  const Type& block = *pair.before.type;
  const Api* api = pair.target->after;
  const std::size_t receiver = block.key.rfind(".extension");
  const Type* holder =
      block.is(kContainer) && api != nullptr ? api->find(block.key.substr(0, receiver)) : nullptr;
  if (holder == nullptr || member.sort != Sort::kMethod || member.is(kStatic)) return breaking(member.users);
  const std::string own = block.key.substr(block.key.find('(', receiver));
  std::string params = own.substr(0, own.size() - 1);
  for (const Param& param : member.params) params += "," + param.type.key;
  const bool stays = std::ranges::any_of(holder->starting_with(member.name), [&](const Member& other) {
    return other.name == member.name && other.is(kFreestanding) && other.key.ends_with(params + ")");
  });
  return stays ? harmless("it stays as an extension method") : breaking(member.users);
}

}  // namespace gitapi::formats::dotnet
