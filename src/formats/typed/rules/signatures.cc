#include <algorithm>

#include "formats/typed/rules/rules.h"
#include "gitapi/kinds/changes.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed {
namespace {

using match::Alignment;

std::size_t count_type_parameters(const Member& member) {
  return member.type_parameters.empty() ? 0 : 1 + std::ranges::count(member.type_parameters, ',');
}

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
    if (count_type_parameters(before_) != count_type_parameters(after_)) {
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
  static std::string label_of(const Member& member, std::size_t at) {
    return member.params[at].name.empty() ? "#" + std::to_string(at + 1) : member.params[at].name;
  }

  // What it does that the old signature is no longer the one to call.
  Harm unlinked(unsigned spared = kNobody) const {
    const Harm to_subclasses = types_.after.type == pair_.after.type && types_.before
                                   ? language_.harm_of_adding(types_, after_)
                                   : harmless();
    if (pair_.relation != MemberPair::Relation::kSuperseded) {
      return breaking((before_.users & ~spared) | to_subclasses.affects);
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
    if (before.key == after.key) return;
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
    if (param.name != next.name) {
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

  // Whether calls that were written for the old signature still compile.
  bool can_be_omitted(std::size_t to) const {
    if (pair_.relation == MemberPair::Relation::kSuperseded) return after_.is(kHasDefaults | kComposable);
    const Param& param = after_.params[to];
    const bool is_last =
        std::all_of(pair_.alignment.predecessor.begin() + static_cast<std::ptrdiff_t>(to),
                    pair_.alignment.predecessor.end(), [](int from) { return from == Alignment::kGone; });
    return is_last && (param.default_value || std::ranges::count(param.marks, "params") > 0);
  }

  void judge_new_parameter(std::size_t to) {
    add({&kParamAdded, unlinked(can_be_omitted(to) ? kSource : kNobody),
         "{symbol}: new parameter {param} of type {after}", std::nullopt,
         language_.shorten(after_.params[to].type.text)},
        label_of(after_, to));
  }

  void judge_result() {
    if (before_.is(kSuspend) != after_.is(kSuspend)) {
      Ruling ruling = retyped(language_, kReturnTypeChanged, unlinked(), before_.result, after_.result);
      ruling.wording = after_.is(kSuspend) ? "{symbol} now suspends" : "{symbol} no longer suspends";
      add(std::move(ruling));
    } else {
      const bool is_attribute = before_.is_attribute() && after_.is_attribute();
      judge_type_change(is_attribute ? kAttributeTypeChanged : kReturnTypeChanged, before_.result,
                        after_.result, "");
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
