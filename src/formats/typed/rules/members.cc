#include <algorithm>

#include "formats/typed/rules/rules.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed {
namespace {

const RuleInfo& rule_of(const Member& member, bool added) {
  switch (member.sort) {
    case Sort::kConstructor:
    case Sort::kMethod:
      return added ? kMethodAdded : kMethodRemoved;
    case Sort::kFunction:
      return added ? kFunctionAdded : kFunctionRemoved;
    case Sort::kEnumValue:
      return added ? kEnumValue.added : kEnumValue.removed;
    default:
      return added ? kAttributeAdded : kAttributeRemoved;
  }
}

// The field that holds a companion comes and goes with the companion's class.
bool holds_nested_type(const Version& version, const Api* other_side) {
  const std::string key = version.type->key + "$" + version.member->name;
  return version.member->result.key == key && version.api->contains(key) &&
         (other_side == nullptr || !other_side->contains(key));
}

// Where the member is on `side` in another module's type of the same name, which lacks it on the other side.
Version traded_with(const TypePair& types, const Member& member, Version Versions::*side,
                    Version Versions::*other_side) {
  for (const TypePair* namesake : types.namesakes) {
    const Version& having = namesake->*side;
    const Version& lacking = namesake->*other_side;
    const Member* found = having ? having.type->find(member.key) : nullptr;
    if (found == nullptr || found->text != member.text) continue;
    if (!lacking || lacking.type->find(member.key) == nullptr || namesake->is_merged) {
      return having.with(*found);
    }
  }
  return {};
}

void judge_addition(const Language& language, const TypePair& types, const Version& come,
                    Verdicts& verdicts) {
  const Member& member = *come.member;
  if (lists(types.target->had, *come.type, member) || holds_nested_type(come, types.before.api)) return;
  if (types.before && language.had_already(types, member)) return;
  const Harm harm = types.before ? language.harm_of_adding(types, member) : harmless();
  if (harm.affects == kNobody && traded_with(types, member, &Versions::before, &Versions::after)) return;
  const std::string_view wording =
      member.is_setter ? "{owner} gains a setter for {shown}" : "{owner} gains {shown}";
  Verdict& verdict = report(verdicts, {{}, come}, {&rule_of(member, true), harm, wording});
  // Those who break depend on the type, however new the member is.
  if (harm.severity > Severity::kCompatible) verdict.depended_on = types.before;
}

void judge_removal(const Language& language, const MemberDiff& diff, const Version& gone,
                   const Arrivals& arrivals, Verdicts& verdicts) {
  const TypePair& types = *diff.types;
  const Member& member = *gone.member;
  if (holds_nested_type(gone, types.after.api)) return;
  const Version traded = traded_with(types, member, &Versions::after, &Versions::before);
  if (traded) return report_move({gone, traded}, verdicts);
  Ruling ruling{&rule_of(member, false), language.harm_of_removing(types, member),
                member.is_setter ? "{owner} loses the setter of {shown}" : "{owner} loses {shown}"};
  if (const auto known = diff.replacements.find(&member); known != diff.replacements.end()) {
    ruling.replacement = known->second;
  }
  const bool is_heritable =
      member.sort <= Sort::kField && member.sort != Sort::kConstructor && !member.is(kFreestanding);
  const Arrivals::Arrival* moved = is_heritable && types.after ? arrivals.in_possible_base(gone) : nullptr;
  if (moved != nullptr && !language.knows_supertypes(types.after)) {
    // Many new types have a namesake, such as Dispose.
    ruling.harm =
        moved->is_in_new_type
            ? breaking(
                  member.users,
                  "callers break, unless a new type that has it is a base, which only the source can tell")
            : risky(member.users,
                    "another type gains it, and only the source can tell whether that is a base");
    if (!moved->is_in_new_type) ruling.replacement = {moved->member->symbol};
  }
  report(verdicts, {gone, {}}, std::move(ruling));
}

void report_renamed(const MemberPair& pair, Verdicts& verdicts) {
  const Member& before = *pair.before.member;
  const Member& after = *pair.after.member;
  const bool is_numbered =
      before.sort == Sort::kEnumValue && !before.value.empty() && before.value == after.value;
  Ruling ruling{is_numbered ? &kEnumValue.renamed : &kSymbolRenamed, breaking(before.users)};
  ruling.evidence = pair.evidence;
  const bool only_moved = before.name == after.name;
  if (only_moved && parent_of(pair.before.type->symbol) == parent_of(pair.after.type->symbol)) {
    ruling.harm = breaking(kBinaries, "compiled callers break, and source needs only to be recompiled");
  }
  Verdict& verdict = report(verdicts, pair, std::move(ruling));
  if (only_moved) verdict.group = "moved " + pair.before.type->key + " " + pair.after.type->key;
}

// Whether the member's way to a release is not its type's, which has a finding of its own.
bool has_own_status(const MemberPair& pair) {
  return pair.after.type->is(kUnlisted | kContainer) ||
         pair.before.member->status != pair.before.type->status ||
         pair.after.member->status != pair.after.type->status;
}

void judge_pair(const Language& language, const TypePair& types, const MemberPair& pair, Verdicts& verdicts) {
  const std::size_t first = verdicts.size();
  if (pair.relation == MemberPair::Relation::kRenamed) report_renamed(pair, verdicts);
  judge_signature(language, types, pair, verdicts);
  const bool is_kept = pair.relation == MemberPair::Relation::kKept;
  const bool keeps_signature = verdicts.size() == first;
  if (is_kept) language.judge_member(types, pair, verdicts);
  // The edits to one signature are one entry for people, which its overrides may join.
  const bool are_several = verdicts.size() - first > 1 || pair.relation == MemberPair::Relation::kSuperseded;
  for (std::size_t i = first; i < verdicts.size() && are_several; ++i) {
    if (verdicts[i].group.empty())
      verdicts[i].group = signature_group(*pair.before.type, *pair.before.member);
  }
  if (is_kept && keeps_signature && !types.changes_module && has_own_status(pair))
    judge_status(pair, verdicts);
}

}  // namespace

std::string signature_group(const Type& type, const Member& member) { return type.key + " " + member.key; }

// A class inherits members only from a class, and a record from a record.
Arrivals::Key Arrivals::key_of(const Version& version) {
  const Member& member = *version.member;
  return {member.key, member.result.key, member.is(kStatic), version.type->noun};
}

void Arrivals::add(const Version& come, bool is_in_new_type) {
  // The runtime does not look for a member in the bases of an interface.
  if (come.member->is(kOverride) || come.type->is(kStatic) || come.type->noun == "interface") return;
  members_.emplace(key_of(come), Arrival{come.member, is_in_new_type});
}

const Arrivals::Arrival* Arrivals::in_possible_base(const Version& gone) const {
  const auto found = members_.find(key_of(gone));
  return found == members_.end() || gone.type->is(kStatic) ? nullptr : &found->second;
}

void judge_members(const Language& language, const MemberDiff& diff, const Arrivals& arrivals,
                   Verdicts& verdicts) {
  for (const MemberPair& pair : diff.pairs) judge_pair(language, *diff.types, pair, verdicts);
  for (const Version& gone : diff.gone) judge_removal(language, diff, gone, arrivals, verdicts);
  for (const Version& come : diff.come) judge_addition(language, *diff.types, come, verdicts);
}

}  // namespace gitapi::formats::typed
