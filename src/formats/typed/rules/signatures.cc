#include <algorithm>

#include "formats/typed/rules/rules.h"
#include "formats/typed/source/facts.h"
#include "gitapi/kinds/changes.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed {
namespace {

using match::Alignment;

class SignatureJudge {
 public:
  SignatureJudge(const Language& language, const TypePair& types, const MemberPair& pair, Verdicts& verdicts)
      : language_(language),
        types_(types),
        pair_(pair),
        before_(*pair.before.member),
        after_(*pair.after.member),
        verdicts_(verdicts) {}

  void run() {
    if (count_type_parameters(before_.type_parameters) != count_type_parameters(after_.type_parameters)) {
      add({&kTypeParamsChanged, unlinked(), "", unless_empty(before_.type_parameters),
           unless_empty(after_.type_parameters)});
    }
    for (std::size_t from = 0; from < before_.params.size(); ++from) judge_old_parameter(from);
    for (std::size_t to = 0; to < after_.params.size(); ++to) {
      if (pair_.alignment.predecessor[to] == Alignment::kGone) judge_new_parameter(to);
    }
    judge_result();
  }

 private:
  // What it does that the old signature is no longer the one to call.
  Harm unlinked(unsigned spared = kNobody) const {
    const Harm to_subclasses = types_.after.type == pair_.after.type && types_.before
                                   ? language_.harm_of_adding(types_, after_)
                                   : harmless();
    if (pair_.relation != MemberPair::Relation::kSuperseded) {
      const unsigned affects = (before_.users & ~spared) | to_subclasses.affects;
      return affects != kNobody ? breaking(affects) : harmless("nothing compiled refers to it");
    }
    if (to_subclasses.severity > Severity::kCompatible) return to_subclasses;
    if (spared != kNobody) return harmless("the old overload stays for compiled callers");
    return risky(before_.users == kSubclasses ? kSubclasses : kSource,
                 "the old overload stays for compiled callers, and source may have to change");
  }

  Verdict& add(Ruling ruling, std::string param = {}) {
    ruling.param = std::move(param);
    return report(verdicts_, pair_, std::move(ruling));
  }

  void judge_type_change(const RuleInfo& rule, const TypeName& before, const TypeName& after,
                         std::string param, const std::optional<Harm>& milder = {}) {
    if (before.key == after.key || before.is_unresolved || after.is_unresolved) return;
    const bool follows = types_.renames->applied_to(before.key) == after.key;
    // All members of a renamed type break with it.
    if (follows && pair_.before.type->key != pair_.after.type->key) return;
    Verdict& verdict =
        add(retyped(language_, rule, milder ? *milder : unlinked(), before, after), std::move(param));
    if (!follows) return;
    verdict.group = types_.renames->first_in(before.key)->group;
    verdict.derived = true;
  }

  void judge_old_parameter(std::size_t from) {
    const Param& param = before_.params[from];
    if (pair_.alignment.successor[from] == Alignment::kGone) {
      add({&kParamRemoved, unlinked(), "{symbol}: parameter {param} of type {before} removed",
           language_.shorten(param.type.text)},
          label_of(before_, from));
      return;
    }
    const auto to = static_cast<std::size_t>(pair_.alignment.successor[from]);
    const Param& next = after_.params[to];
    if (param.name != next.name && !param.name.empty() && !next.name.empty()) {
      const Harm harm = before_.is(kOperator)
                            ? harmless("no call names the operands of an operator")
                            : breaking(kSource, "callers that pass it by name break when they recompile");
      add({&kParamRenamed, harm, "", param.name, next.name}, next.name);
    }
    if (pair_.alignment.moved[from]) {
      add({&kParamMoved, unlinked(), "", std::to_string(from + 1), std::to_string(to + 1)},
          next.name.empty() ? language_.shorten(next.type.text) : next.name);
    }
    const bool is_value = param.is_value && next.is_value;
    judge_type_change(is_value ? kAttributeTypeChanged : kParamTypeChanged, param.type, next.type,
                      is_value ? "" : label_of(after_, to),
                      language_.harm_of_passing(pair_.before, param.type, next.type));
  }

  bool comes_last(std::size_t to) const {
    return std::all_of(pair_.alignment.predecessor.begin() + static_cast<std::ptrdiff_t>(to),
                       pair_.alignment.predecessor.end(), [](int from) { return from == Alignment::kGone; });
  }

  // Whether calls that were written for the old signature still compile.
  bool can_be_omitted(std::size_t to) const {
    const Param& param = after_.params[to];
    if (pair_.relation == MemberPair::Relation::kSuperseded)
      return after_.is(kHasDefaults | kComposable) || param.default_value;
    const bool is_last = comes_last(to);
    const auto takes_any_number = [](std::string_view mark) { return mark == "params" || mark == "vararg"; };
    if (!is_last || param.default_value || std::ranges::any_of(param.marks, takes_any_number)) return is_last;
    // A lambda after the brackets goes to the last parameter, which is now another.
    const bool had_lambda =
        !before_.params.empty() && before_.params.back().type.key.starts_with("kotlin.jvm.functions.");
    const auto* declared = after_.is(kHasDefaults | kComposable) && !had_lambda
                               ? source::declared_parameters(pair_.after)
                               : nullptr;
    return declared != nullptr && (*declared)[to].has_default;
  }

  std::string_view wording_of_new(std::size_t to, const Harm& harm, bool is_optional) const {
    if (harm.severity != Severity::kBreaking) {
      return is_optional ? "{symbol}: new optional parameter {param} of type {after}"
                         : "{symbol}: new parameter {param} of type {after}";
    }
    if (!comes_last(to)) return "{symbol}: new parameter {param} of type {after}, inserted before others";
    if (is_optional)
      return "{symbol}: new optional parameter {param} of type {after}, which changes the compiled signature";
    // A JVM dump does not say which parameters have defaults.
    return after_.is(kHasDefaults | kComposable) && after_.params[to].name.empty()
               ? "{symbol}: new parameter {param} of type {after}, which changes the compiled signature"
               : "{symbol}: new required parameter {param} of type {after}";
  }

  void judge_new_parameter(std::size_t to) {
    const bool is_optional = can_be_omitted(to);
    const Harm harm = unlinked(is_optional ? kSource : kNobody);
    add({&kParamAdded, harm, wording_of_new(to, harm, is_optional), std::nullopt,
         language_.shorten(after_.params[to].type.text)},
        label_of(after_, to));
  }

  void judge_result() {
    if (before_.is(kSuspend) != after_.is(kSuspend)) {
      const std::optional<Harm> milder = language_.harm_of_result(types_, pair_);
      Ruling ruling = retyped(language_, kReturnTypeChanged, milder ? *milder : unlinked(), before_.result,
                              after_.result);
      ruling.wording = after_.is(kSuspend) ? "{symbol} now suspends" : "{symbol} no longer suspends";
      add(std::move(ruling));
    } else if (before_.result.key != after_.result.key) {
      const bool is_attribute = before_.is_attribute() && after_.is_attribute();
      judge_type_change(is_attribute ? kAttributeTypeChanged : kReturnTypeChanged, before_.result,
                        after_.result, "", language_.harm_of_result(types_, pair_));
    }
  }

  const Language& language_;
  const TypePair& types_;
  const MemberPair& pair_;
  const Member& before_;
  const Member& after_;
  Verdicts& verdicts_;
};

}  // namespace

std::string label_of(const Member& member, std::size_t parameter) {
  const std::string& name = member.params[parameter].name;
  return name.empty() ? "#" + std::to_string(parameter + 1) : name;
}

void judge_marks(const MemberPair& members, const Param& before, const Param& after, const std::string& label,
                 unsigned losers, Verdicts& verdicts) {
  for (const std::string_view mark : {"this", "params", "scoped", "vararg"}) {
    const bool had = std::ranges::count(before.marks, mark) > 0;
    if (had == (std::ranges::count(after.marks, mark) > 0)) continue;
    const Harm of_gaining = (losers & kBinaries) != 0 ? breaking(losers) : harmless();
    const Ruling ruling =
        had ? Ruling{&kModifierChanged, breaking(losers), "{symbol}: parameter {param} loses {before}",
                     std::string(mark), std::nullopt,     label}
            : Ruling{&kModifierChanged, of_gaining,        "{symbol}: parameter {param} gains {after}",
                     std::nullopt,      std::string(mark), label};
    report(verdicts, members, ruling);
  }
}

Ruling retyped(const Language& language, const RuleInfo& rule, Harm harm, const TypeName& before,
               const TypeName& after) {
  Ruling ruling{&rule, harm, "", language.shorten(before.text), language.shorten(after.text)};
  if (ruling.before == ruling.after) {
    ruling = {&rule, harm, "", replaced(before.text, "!", ""), replaced(after.text, "!", "")};
  }
  if (ruling.before == ruling.after) ruling = {&rule, harm, "", before.key, after.key};
  return ruling;
}

void judge_signature(const Language& language, const TypePair& types, const MemberPair& pair,
                     Verdicts& verdicts) {
  SignatureJudge(language, types, pair, verdicts).run();
}

}  // namespace gitapi::formats::typed
