#include <algorithm>

#include "formats/typed/kotlin/members.h"
#include "formats/typed/kotlin/rules/linking.h"
#include "formats/typed/kotlin/rules/rules.h"
#include "formats/typed/rules/kinds.h"
#include "formats/typed/source/facts.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed::kotlin {
namespace {

bool can_be_overridden(const Member& member) {
  return !is_field(member) && member.sort != Sort::kConstructor && !member.is(kStatic | kFinal);
}

// How much is left to subclasses: nothing, nothing once Kotlin recompiles them, or all.
enum class Body { kPresent, kInDefaultImpls, kAbsent };

Body body_of(const Member& member) {
  if (!member.is(kAbstract)) return Body::kPresent;
  return member.is(kHasBody) ? Body::kInDefaultImpls : Body::kAbsent;
}

const char* name_of(Body body) {
  if (body == Body::kInDefaultImpls) return "a body in $DefaultImpls";
  return body == Body::kAbsent ? "abstract" : "implemented";
}

// Callers use another instruction, though their source may not change.
Harm relinked(const Member& member) { return breaking(compiled_users_of(member)); }

std::vector<Ruling> changed_modifiers(const TypePair& pair, const Member& before, const Member& after) {
  if (is_field(before) != is_field(after)) {
    return {{&kKindChanged, relinked(before), "", is_field(before) ? "field" : "getter",
             is_field(after) ? "field" : "getter"}};
  }
  std::vector<Ruling> rulings;
  const auto check = [&](unsigned trait, const char* without, const char* with, Harm of_gaining) {
    if (before.is(trait) && !after.is(trait))
      rulings.push_back({&kModifierChanged, harmless(), "", with, without});
    if (after.is(trait) && !before.is(trait))
      rulings.push_back({&kModifierChanged, of_gaining, "", without, with});
  };
  check(kProtected, "public", "protected", before.users == kSubclasses ? harmless() : breaking(before.users));
  if (before.is(kStatic) != after.is(kStatic)) {
    rulings.push_back({&kKindChanged, relinked(before), "", before.is(kStatic) ? "static" : "instance member",
                       after.is(kStatic) ? "static" : "instance member"});
    return rulings;
  }
  if (is_field(before)) {
    check(kFinal, "var", "val", breaking(before.users));
  } else {
    const bool closes = can_be_overridden(before) && after.is(kFinal);
    check(kFinal, "open", "final", closes ? harm_to_subclasses(pair, &after) : harmless());
  }
  if (body_of(before) != body_of(after)) {
    const Harm harm = body_of(after) > body_of(before) ? harm_to_subclasses(pair, &after) : harmless();
    rulings.push_back({&kModifierChanged, harm, "", name_of(body_of(before)), name_of(body_of(after))});
  }
  return rulings;
}

Ruling hiding_of(const Member& before) {
  return {&kMemberHidden, risky(before.users == kSubclasses ? kSubclasses : kSource, kMemberHidden.impact)};
}

// A subtype's override may have a narrower result, which goes with it. The JVM has a bridge for that.
bool narrows_result(const Type& type, const Member& member) {
  return !member.is(kHidden) &&
         std::ranges::any_of(type.starting_with(member.name), [&](const Member& other) {
           return other.is(kHidden) && other.name == member.name &&
                  other.params.size() == member.params.size();
         });
}

bool may_be_inherited(const TypePair& pair, const Member& member) {
  return pair.after && !is_field(member) && member.sort != Sort::kConstructor && !member.is(kStatic) &&
         pair.after.lineage().has_unseen_members() && !find_inherited(pair.before, member.key) &&
         !narrows_result(*pair.before.type, member);
}

// The source of a supertype that no file lists may have the member, or show that it has gone from there too.
bool judge_if_inherited_unseen(const TypePair& pair, const Member& gone, Verdicts& verdicts) {
  if (!may_be_inherited(pair, gone) || pair.after.api->sources == nullptr) return false;
  const Lineage& lineage = pair.after.lineage();
  const bool was_override = source::is_marked(pair.before.with(gone), source::kOverrides) == true;
  bool has_foreign_supertype = lineage.unknown.empty();
  Ruling ruling;
  for (const std::string& key : lineage.unknown) {
    Type unlisted;
    unlisted.key = key;
    unlisted.symbol = replaced(key, "$", ".");
    const bool is_own = key.substr(0, key.find('.')) == gone.symbol.substr(0, gone.symbol.find('.'));
    const Version supertype{pair.after.api, &unlisted};
    const std::vector<source::Found> found =
        is_own ? source::declarations_of(supertype) : std::vector<source::Found>();
    has_foreign_supertype |=
        pair.before.lineage().contains(key) && (found.empty() || !found[0].declared->bases.empty());
    if (found.empty() || source::is_marked(supertype.with(gone), source::kUnseen) != false) continue;
    ruling = was_override ? Ruling{&kOverrideRemoved}
                          : Ruling{&kMovedUp, harmless(), "", std::nullopt, unlisted.symbol};
  }
  if (ruling.rule == nullptr && !(was_override && has_foreign_supertype)) return false;
  if (ruling.rule == nullptr) ruling.rule = &kOverrideRemoved;
  if (pair.after.type->is(kAbstract) && !gone.is(kAbstract) &&
      harm_to_subclasses(pair, nullptr).affects != kNobody)
    ruling.harm =
        risky(kSubclasses, "no file lists the inherited one, and subclasses break if that is abstract");
  report(verdicts, {pair.before.with(gone), {}}, std::move(ruling));
  return true;
}

}  // namespace

void judge_kept_member(const TypePair& pair, const MemberPair& members, Verdicts& verdicts) {
  const Member& before = *members.before.member;
  const Member& after = *members.after.member;
  const bool same_key = pair.renames->applied_to(before.key) == after.key;
  for (Ruling& ruling : changed_modifiers(pair, before, after)) {
    // One keyword on a class, or one compiler option, changes many members alike.
    const std::string group = pair.after.type->key + " " + ruling.after.value_or("");
    report(verdicts, members, std::move(ruling)).group = group;
  }
  if (!same_key || members.has_successor) return;
  if (before.is(kHidden) != after.is(kHidden)) {
    report(verdicts, members, after.is(kHidden) ? hiding_of(before) : Ruling{&kMemberRevealed, harmless()});
  }
  if (after.is(kHasDefaults) && !before.is(kHasDefaults)) {
    report(verdicts, members, {&kParamOptional, harmless(), "{owner}: {shown} now has defaults"});
  }
}

bool judge_if_inherited(const TypePair& pair, const Member& gone, Verdicts& verdicts) {
  const Version found = find_inherited(pair.after, pair.renames->applied_to(gone.key));
  if (!found) return judge_if_inherited_unseen(pair, gone, verdicts);
  const bool was_override = static_cast<bool>(find_inherited(pair.before, gone.key));
  Ruling ruling{was_override ? &kOverrideRemoved : &kMovedUp, harmless()};
  if (!was_override) ruling.after = found.type->symbol;
  if (!was_override && found.member->is(kHidden) && !gone.is(kHidden)) ruling.harm = hiding_of(gone).harm;
  for (const Ruling& other : changed_modifiers(pair, gone, *found.member)) {
    if (other.harm.severity < ruling.harm.severity || other.harm.severity == Severity::kCompatible) continue;
    ruling.harm = {other.harm.severity, other.harm.affects | ruling.harm.affects, other.harm.why};
    ruling.evidence.push_back("the inherited one is " + other.after.value_or(""));
  }
  // A klib links without the result.
  const std::string& result = found.member->result.key;
  if (ruling.harm.affects == kNobody && !result.empty() && result.find('#') == std::string::npos &&
      result != pair.renames->applied_to(gone.result.key)) {
    ruling.harm = risky(kSource, "the inherited one has a wider result");
  }
  report(verdicts, {pair.before.with(gone), {}}, std::move(ruling));
  return true;
}

// Compilers differ in whether a class repeats the bodies of its interfaces.
bool only_repeats(const TypePair& pair, const Member& come) {
  if (come.is(kAbstract | kStatic) || pair.before.type->supertypes.empty()) return false;
  const Version inherited = find_inherited(pair.before, come.key);
  return inherited && platform_type(inherited.type->key) == nullptr &&
         body_of(*inherited.member) != Body::kAbsent && (!come.is(kFinal) || pair.before.type->is(kFinal)) &&
         inherited.member->result.key == come.result.key &&
         ((inherited.member->traits ^ come.traits) & (kProtected | kHidden)) == 0;
}

Harm harm_of_owing(const TypePair& pair, const Member& method) {
  if (pair.before.type->is(kAnnotation)) {
    const std::optional<bool> has_default = source::has_default(pair.after.with(method));
    if (!has_default)
      return risky(kSource, "only the source can tell whether uses of the annotation may omit it");
    return *has_default ? harmless("uses of the annotation may omit it")
                        : breaking(kSource, "uses of the annotation must give it");
  }
  const Harm harm = harm_to_subclasses(pair, &method);
  if (harm.severity != Severity::kBreaking || !method.is(kHasBody)) return harm;
  return risky(kSubclasses,
               "its body is in $DefaultImpls, which only Kotlin implementations get, once recompiled");
}

Harm harm_of_new_member(const TypePair& pair, const Member& member) {
  if (member.sort == Sort::kEnumValue) return harmless("an exhaustive `when` may need a new branch");
  if (!member.is(kAbstract | kFinal) || member.is(kStatic)) return harmless();
  const Member* inherited = find_inherited(pair.before, member.key).member;
  if (member.is(kAbstract)) {
    // An interface may repeat a method of Object, which every implementation has.
    const bool is_owed = inherited == nullptr || (body_of(*inherited) < body_of(member) &&
                                                  !(pair.after.type->is(kInterface) && member.is(kOverride)));
    return is_owed ? harm_of_owing(pair, member) : harmless();
  }
  const bool forbids = inherited != nullptr && can_be_overridden(*inherited);
  return forbids ? harm_to_subclasses(pair, &member, "it is final, so subclasses that override it break")
                 : harmless();
}

Harm harm_of_lost_member(const TypePair& pair, const Member& member) {
  // A klib marks an override in a final class as final.
  const bool may_be_override =
      may_be_inherited(pair, member) && (can_be_overridden(member) || !pair.before.api->platforms.empty());
  if (!may_be_override || source::is_marked(pair.before.with(member), source::kOverrides))
    return breaking(member.users);
  const bool is_jvm_dump = !pair.before.api->lists_annotations && pair.before.api->platforms.empty();
  if (is_jvm_dump && pair.before.type->is(kFinal))
    return risky(member.users, "it was an override, and no file shows whether the supertype still has it");
  return breaking(member.users,
                  "callers break, unless it overrode a member of a supertype that no file lists, which only "
                  "the source can tell");
}

const Type* origin_of_member(const TypePair& pair, const Versions& member) {
  const Version& version = member.before ? member.before : member.after;
  const Version& other_side = member.before ? pair.after : pair.before;
  // `@JvmStatic` repeats a companion's member in its class.
  if (version.member->is(kStatic)) {
    const Type* companion = version.api->find(version.type->key + "$Companion");
    return companion != nullptr && companion->find(version.member->key) != nullptr ? companion : nullptr;
  }
  // An override that comes or goes while the inherited member stays is the type's own doing.
  const bool comes_or_goes = !member.before || !member.after;
  if (comes_or_goes && other_side && find_inherited(other_side, version.member->key)) return nullptr;
  const Type* origin = nullptr;
  for (const Type* supertype : version.lineage().known) {
    if (version.member->sort != Sort::kConstructor && supertype->find(version.member->key) != nullptr)
      origin = supertype;
  }
  return origin;
}

}  // namespace gitapi::formats::typed::kotlin
