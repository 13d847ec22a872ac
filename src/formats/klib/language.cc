#include "formats/klib/language.h"

#include "formats/klib/classes.h"
#include "formats/typed/kotlin/dialect.h"
#include "formats/typed/kotlin/rules/linking.h"
#include "formats/typed/kotlin/rules/rules.h"
#include "formats/typed/rules/rules.h"

namespace gitapi::formats::klib {
namespace {

using namespace typed;

const char* role_of(const Member& member) {
  if (member.sort == Sort::kEnumValue) return "enum entry";
  if (member.is_attribute()) return member.receivers > 0 ? "extension property" : "property";
  return member.receivers > 0 ? "extension function" : "function";
}

Harm harm_to_overrides(const TypePair& pair, const MemberPair& members, std::string_view otherwise) {
  if (members.before.member->is(kFinal) || !pair.before || !pair.after) return harmless(otherwise);
  const Harm harm = kotlin::harm_to_subclasses(pair, members.after.member, "those who override it break");
  return harm.severity == Severity::kCompatible ? harmless(otherwise) : harm;
}

class Klibs : public kotlin::Dialect {
 public:
  Type declare(std::string_view key, const std::vector<Listed>& lines) const override {
    return declare_class(key, lines);
  }
  // A target is a platform, and no other serves its users.
  bool succeeds(std::string_view /*gone*/, std::string_view /*come*/) const override { return false; }

  void judge_type(const TypePair& pair, Verdicts& verdicts) const override {
    Dialect::judge_type(pair, verdicts);
    const Type& before = *pair.before.type;
    const Type& after = *pair.after.type;
    if (before.noun == after.noun || ((before.traits ^ after.traits) & (kInterface | kAnnotation)) != 0)
      return;
    const Harm harm =
        before.noun == "class" && after.noun == "value class"
            ? risky(kCallers, "it has no identity any more, and callers may have to be recompiled")
            : breaking(kCallers);
    report(verdicts, pair, {&kKindChanged, harm, "", std::string(before.noun), std::string(after.noun)});
  }

  std::optional<Harm> harm_of_passing(const Version& member, const TypeName& before,
                                      const TypeName& after) const override {
    const bool is_overridden = !member.member->is(kFinal) && member.member->sort != Sort::kConstructor;
    if (is_overridden || member.member->users != kCallers ||
        !kotlin::is_subtype(*member.api, before.key, after.key))
      return std::nullopt;
    return breaking(kBinaries, "compiled callers break, since a klib links by the whole type");
  }

  std::optional<Harm> harm_of_result(const TypePair& pair, const MemberPair& members) const override {
    const Member& before = *members.before.member;
    const Member& after = *members.after.member;
    if (after.is(kSuspend) && !before.is(kSuspend)) return std::nullopt;
    const bool still_fits =
        before.result.key == "void" ||
        kotlin::is_subtype(*members.after.api, after.result.key, pair.renames->applied_to(before.result.key));
    if (!still_fits) return std::nullopt;
    const Harm harm =
        harm_to_overrides(pair, members, "a klib links without the result, and the new one fits");
    if (before.is(kSuspend) == after.is(kSuspend) || harm.affects != kNobody) return harm;
    return risky(kBinaries, "compiled callers still link, and expect it to suspend");
  }

 private:
  void judge_relinked(const TypePair& pair, const MemberPair& members, Verdicts& verdicts) const override {
    const Member& before = *members.before.member;
    const Member& after = *members.after.member;
    const std::size_t first = verdicts.size();
    kotlin::judge_bounds(*this, pair, members, before.users & ~kSource, verdicts);
    for (std::size_t i = 0; i < before.params.size(); ++i)
      judge_marks(members, before.params[i], after.params[i], label_of(after, i), before.users, verdicts);
    if (verdicts.size() > first || before.bounds.size() != after.bounds.size()) return;
    if (before.is(kComposable) || after.is(kComposable)) {
      const bool stays = before.is(kComposable) == after.is(kComposable);
      report(verdicts, members, stays ? kotlin::composer_change(before) : kotlin::composable_change(before));
    } else if (std::string_view(role_of(before)) != role_of(after)) {
      report(verdicts, members, {&kKindChanged, breaking(before.users), "", role_of(before), role_of(after)});
    } else {
      report(verdicts, members,
             {&kKindChanged, breaking(before.users), "{symbol}: its context parameters changed"});
    }
  }
};

}  // namespace

const Language& klib_language() {
  static const Klibs language;
  return language;
}

}  // namespace gitapi::formats::klib
