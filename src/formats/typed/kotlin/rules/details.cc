#include <algorithm>

#include "formats/typed/kotlin/members.h"
#include "formats/typed/kotlin/rules/linking.h"
#include "formats/typed/kotlin/rules/rules.h"
#include "formats/typed/rules/rules.h"
#include "formats/typed/source/remarks.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed::kotlin {
namespace {

void judge_keywords(const Versions& subject, Verdicts& verdicts) {
  const std::vector<std::string_view>& before = subject.before.declaration().keywords;
  const std::vector<std::string_view>& after = subject.after.declaration().keywords;
  for (const std::string_view word : before) {
    if (std::ranges::count(after, word) > 0) continue;
    const Harm harm =
        word == "inline"  ? risky(kSource, "a lambda that returns from its caller no longer compiles")
        : word == "const" ? risky(kSource, "uses in annotations and other constants no longer compile")
        : word == "fun"   ? breaking(kCallers, "code that passes a lambda for it breaks")
                          : breaking(kSource);
    report(verdicts, subject,
           {&kModifierChanged, harm, "{symbol} is no longer `{before}`", std::string(word)});
  }
  for (const std::string_view word : after) {
    if (std::ranges::count(before, word) > 0) continue;
    report(verdicts, subject,
           {&kModifierChanged, harmless(), "{symbol} is now `{after}`", std::nullopt, std::string(word)});
  }
}

// What a member or a nested type only shares with the type around it is told there.
void judge_annotations(const Versions& subject, Verdicts& verdicts) {
  if (!subject.after.api->lists_annotations) return;
  const auto remarks_around = [](const Version& version) {
    const Type* outer = version.member != nullptr
                            ? version.type
                            : version.api->find(version.api->outer_of(version.type->key));
    return outer != nullptr ? listed_remarks({version.api, outer}) : Remarks();
  };
  const Remarks before = listed_remarks(subject.before);
  const Remarks after = listed_remarks(subject.after);
  const Remarks old_outer = remarks_around(subject.before);
  const Remarks new_outer = remarks_around(subject.after);
  if (before.deprecation != after.deprecation && !old_outer.deprecation && !new_outer.deprecation) {
    report(verdicts, subject,
           after.deprecation ? Ruling{&kSymbolDeprecated, harmless(), "{symbol} is deprecated"}
                             : Ruling{&kSymbolUndeprecated, harmless()});
  }
  const bool follows = before.stability == old_outer.stability && after.stability == new_outer.stability;
  if (before.stability == after.stability || follows) return;
  const Harm harm = after.stability < before.stability
                        ? breaking(kSource, "callers must opt in, or stop using it, when they recompile")
                        : harmless();
  report(verdicts, subject,
         {&kStabilityChanged, harm, "", std::string(name_of(before.stability)),
          std::string(name_of(after.stability))});
}

char nullness_of(const TypeName& type) {
  return type.text.ends_with('?') || type.text.ends_with('!') ? type.text.back() : ' ';
}

// For a parameter or a result whose key is the same.
class TypeJudge {
 public:
  TypeJudge(const Language& language, const TypePair& pair, const MemberPair& members, Verdicts& verdicts)
      : language_(language), pair_(pair), members_(members), verdicts_(verdicts) {}

  void run(const TypeName& before, const TypeName& after, bool is_passed_in, const std::string& label) {
    if (before.key != after.key || before.is_unresolved || after.is_unresolved) return;
    const bool is_attribute = label.empty() && members_.after.member->is_attribute();
    Ruling ruling;
    if (const std::optional<Harm> harm =
            harm_of_nullness(nullness_of(before), nullness_of(after), is_passed_in)) {
      ruling = retyped(language_, kNullabilityChanged, *harm, before, after);
      if (!is_attribute)
        ruling.wording = label.empty() ? kReturnTypeChanged.headline
                                       : "{symbol}: parameter {param} changed from {before} to {after}";
      ruling.param = label;
      report(verdicts_, members_, ruling);
      if (harm->severity > Severity::kCompatible) return;
    }
    if (pair_.renames->applied_to(before.arguments) == after.arguments) return;
    const RuleInfo& rule = is_attribute    ? kAttributeTypeChanged
                           : label.empty() ? kReturnTypeChanged
                                           : kParamTypeChanged;
    ruling =
        retyped(language_, rule, risky(kSource, "compiled callers still link, and source may have to change"),
                before, after);
    ruling.param = label;
    report(verdicts_, members_, std::move(ruling));
  }

 private:
  std::optional<Harm> harm_of_nullness(char before, char after, bool is_passed_in) const {
    if (before == after) return std::nullopt;
    const bool is_stricter = is_passed_in ? after == ' ' : after == '?';
    if (before == '!' || after == '!') {
      if (!is_stricter) return std::nullopt;
      return risky(kSource, "Kotlin callers did not have to think of null here, and now they do");
    }
    if (is_stricter) {
      return breaking(kSource,
                      is_passed_in ? "callers that pass null break" : "callers must now handle null");
    }
    const Member& member = *members_.before.member;
    if (member.is(kStatic | kFinal) || member.sort == Sort::kConstructor) return harmless();
    const Harm harm =
        harm_to_subclasses(pair_, members_.after.member, "Kotlin code that overrides it breaks");
    return harm.severity == Severity::kCompatible ? harmless() : harm;
  }

  const Language& language_;
  const TypePair& pair_;
  const MemberPair& members_;
  Verdicts& verdicts_;
};

void judge_default(const MemberPair& members, const Param& before, const Param& after,
                   const std::string& label, Verdicts& verdicts) {
  if (before.default_value.has_value() == after.default_value.has_value()) return;
  Ruling ruling =
      after.default_value
          ? Ruling{&kParamOptional, harmless(), "{symbol}: parameter {param} is now optional"}
          : Ruling{&kParamRequired, breaking(members.before.member->users, "calls that omit it break")};
  ruling.param = label;
  report(verdicts, members, std::move(ruling));
}

// A bound is "out kotlin.Any?", and several are joined by " & ".
bool allows_more(const Api& api, std::string_view before, std::string_view after) {
  for (const std::string_view variance : {"in ", "out "}) {
    if (before.starts_with(variance) && !after.starts_with(variance)) return false;
    if (before.starts_with(variance)) before.remove_prefix(variance.size());
    if (after.starts_with(variance)) after.remove_prefix(variance.size());
  }
  return is_subtype(api, before, after);
}

std::string shown_bounds(const Language& language, const std::vector<std::string>& bounds) {
  return "<" + language.shorten(replaced(join(bounds, ", "), "$", ".")) + ">";
}

}  // namespace

bool is_subtype(const Api& api, std::string_view narrow, std::string_view wide) {
  if (narrow.ends_with('?') && !wide.ends_with('?')) return false;
  if (narrow.ends_with('?')) narrow.remove_suffix(1);
  if (wide.ends_with('?')) wide.remove_suffix(1);
  if (narrow == wide || narrow == "kotlin.Nothing" || wide == "kotlin.Any" || wide == "java.lang.Object")
    return true;
  const auto arguments_of = [](std::string_view type) {
    return type.substr(std::min(type.find('<'), type.size()));
  };
  const std::string_view key = narrow.substr(0, narrow.find('<'));
  const Api* home = api.home_of(key);
  const Type* type = home != nullptr ? home->find(key) : platform_type(key);
  return type != nullptr && (arguments_of(wide).empty() || arguments_of(wide) == arguments_of(narrow)) &&
         api.lineage_of(*type).contains(wide.substr(0, wide.find('<')));
}

void judge_bounds(const Language& language, const TypePair& pair, const Versions& subject, unsigned unlinked,
                  Verdicts& verdicts) {
  std::vector<std::string> before = subject.before.declaration().bounds;
  const std::vector<std::string>& after = subject.after.declaration().bounds;
  for (std::string& bound : before) bound = pair.renames->applied_to(bound);
  if (before == after || (before.size() != after.size() && subject.after.member != nullptr)) return;
  const bool is_wider = std::ranges::equal(before, after, [&](const std::string& a, const std::string& b) {
    return allows_more(*subject.after.api, a, b);
  });
  // Metalava writes variance and nullness in bounds differently from version to version.
  const bool is_sure = !subject.after.api->lists_annotations || before.size() != after.size();
  const Harm harm = is_wider  ? (unlinked != kNobody ? breaking(unlinked) : harmless())
                    : is_sure ? breaking(unlinked | kSource)
                              : risky(kSource, "compiled callers still link, and source may have to change");
  report(verdicts, subject,
         {&kTypeParamsChanged, harm, "", shown_bounds(language, before), shown_bounds(language, after)});
}

void judge_class_details(const Language& language, const TypePair& pair, Verdicts& verdicts) {
  judge_keywords(pair, verdicts);
  judge_bounds(language, pair, pair, kNobody, verdicts);
  judge_annotations(pair, verdicts);
  const Type& before = *pair.before.type;
  const Type& after = *pair.after.type;
  for (std::size_t i = 0;
       i < before.supertype_arguments.size() && before.bounds.size() == after.bounds.size(); ++i) {
    const auto same = static_cast<std::size_t>(std::ranges::find(after.supertypes, before.supertypes[i]) -
                                               after.supertypes.begin());
    if (same >= after.supertype_arguments.size()) continue;
    const std::string old_arguments = pair.renames->applied_to(join(before.supertype_arguments[i], ", "));
    if (old_arguments == join(after.supertype_arguments[same], ", ")) continue;
    const std::string name = language.shorten(before.supertypes[i]);
    report(verdicts, pair,
           {&kTypeParamsChanged, risky(kSource, "code that uses it as the old supertype may have to change"),
            "{symbol} now extends {after} instead of {before}",
            name + shown_bounds(language, before.supertype_arguments[i]),
            name + shown_bounds(language, after.supertype_arguments[same])});
  }
}

void judge_member_details(const Language& language, const TypePair& pair, const MemberPair& members,
                          Verdicts& verdicts) {
  const Member& before = *members.before.member;
  const Member& after = *members.after.member;
  if (before.is(kHidden) || after.is(kHidden) || before.params.size() != after.params.size()) return;
  TypeJudge types(language, pair, members, verdicts);
  for (std::size_t i = 0; i < before.params.size(); ++i) {
    const std::string label = after.params[i].is_value ? "" : label_of(after, i);
    judge_default(members, before.params[i], after.params[i], label, verdicts);
    judge_marks(members, before.params[i], after.params[i], label, kSource, verdicts);
    types.run(before.params[i].type, after.params[i].type, true, label);
  }
  types.run(before.result, after.result, false, "");
  judge_keywords(members, verdicts);
  judge_bounds(language, pair, members, kNobody, verdicts);
  judge_annotations(members, verdicts);
  if (before.is(kComposable) != after.is(kComposable)) report(verdicts, members, composable_change(before));
  if (before.value != after.value && !before.value.empty() && !after.value.empty())
    report(verdicts, members,
           {&kValueChanged, risky(kBinaries, kValueChanged.impact), "", before.value, after.value});
  if (before.thrown != after.thrown) {
    report(
        verdicts, members,
        {&kModifierChanged, risky(kSource, "Java callers may have to catch other exceptions"),
         "{symbol} now throws {after} instead of {before}", before.thrown.empty() ? "nothing" : before.thrown,
         after.thrown.empty() ? "nothing" : after.thrown});
  }
}

Ruling composable_change(const Member& before) {
  return {&kModifierChanged, breaking(before.users), "", before.is(kComposable) ? "@Composable" : "plain",
          before.is(kComposable) ? "plain" : "@Composable"};
}

Ruling composer_change(const Member& before) {
  return {&kEntryPointRemoved, breaking(compiled_users_of(before)),
          "{symbol}: the parameters that Compose adds to it changed"};
}

}  // namespace gitapi::formats::typed::kotlin
