#include "formats/jvm/language.h"

#include <algorithm>

#include "formats/jvm/classes.h"
#include "formats/typed/kotlin/dialect.h"
#include "formats/typed/kotlin/rules/linking.h"
#include "formats/typed/kotlin/rules/rules.h"
#include "formats/typed/kotlin/spelling.h"
#include "formats/typed/rules/kinds.h"
#include "formats/typed/source/facts.h"

namespace gitapi::formats::jvm {
namespace {

using namespace typed;

bool needs_android(const Api& api) {
  return std::ranges::any_of(api.blocks(), [](const auto& block) {
    return std::ranges::any_of(block.second, [](const Listed& line) {
      return line.text.find("Landroid/") != std::string_view::npos ||
             line.text.find(" android/") != std::string_view::npos;
    });
  });
}

// The descriptor or the JVM name changed, in a part that Kotlin source does not show.
Ruling unseen_change(const Member& before, const Member& after) {
  if (before.is(kComposable) != after.is(kComposable)) return kotlin::composable_change(before);
  const std::string old_name = before.key.substr(0, before.key.find('('));
  const std::string new_name = after.key.substr(0, after.key.find('('));
  if (before.is(kComposable) && old_name == new_name) return kotlin::composer_change(before);
  Ruling ruling{before.is_attribute() ? &kAttributeTypeChanged : &kParamTypeChanged, breaking(before.users),
                "{symbol}: a value class in its signature changed"};
  if (old_name == new_name) {
    ruling.wording = after.key.size() > before.key.size()
                         ? "{symbol} is now private or sealed, or takes a value class"
                         : "{symbol} is now public, or takes no value class";
  } else {
    ruling.before = old_name;
    ruling.after = new_name;
  }
  return ruling;
}

// A constructor whose only line has the marker. False where it was no API, and still is none.
bool settle_constructor(Verdict& verdict) {
  const auto& [before, after] = verdict.subject;
  const std::optional<bool> was_usable = kotlin::can_be_called(before);
  if (was_usable == false) {
    verdict.harm = harmless("nobody outside the library could call the old constructor");
    return after && (after.member->doubt.empty() || kotlin::can_be_called(after) != false);
  }
  if (was_usable) return true;
  // The getter of a value class has a hash.
  const bool has_value_class = std::ranges::any_of(before.type->members, [](const Member& member) {
    return member.sort == Sort::kProperty && member.key[member.name.size()] == '-';
  });
  // Nearly all value classes wrap one of these.
  const bool may_take_one = std::ranges::any_of(before.member->params, [](const Param& param) {
    return kotlin::is_primitive(param.type.key) || param.type.key == "java.lang.String" ||
           param.type.key == "java.lang.Object";
  });
  const bool counts = !before.type->is(kAbstract) && (has_value_class || (!after && may_take_one));
  verdict.harm = {counts ? kBreaking : kRisky, verdict.harm.affects, before.member->doubt};
  return true;
}

void settle_hiding(Verdict& verdict) {
  const std::vector<source::Found> found = source::declarations_of(verdict.subject.after);
  if (found.size() != 1) return;
  const source::Annotation* deprecated = found[0].declared->annotation("Deprecated");
  if (deprecated != nullptr && deprecated->arguments.find("HIDDEN") != std::string::npos) {
    verdict.harm.why = "compiled callers still link, and its deprecation hides it from all source";
  } else if (found[0].declared->annotation("JvmSynthetic") != nullptr) {
    verdict.harm.why = "compiled callers still link, and only Java source loses it";
  }
}

// Nothing links to a reified function, and versions of the validator differ in whether they list it.
void settle_reified(const TypePair& pair, Verdict& verdict) {
  const Version& gone = verdict.subject.before;
  if (source::is_marked(gone, source::kReified) != true) return;
  verdict.harm = breaking(kSource);
  source::Sources* code = pair.target->after != nullptr ? pair.target->after->sources : nullptr;
  if (code != nullptr && source::is_untouched(gone, *code))
    verdict.harm = harmless("its code stays, and every call of it is inlined");
}

class Dumps : public kotlin::Dialect {
 public:
  Type declare(std::string_view key, const std::vector<Listed>& lines) const override {
    return declare_class(key, lines);
  }
  // Android can use a plain JVM library, and not the reverse.
  bool served(const Api& unnamed, std::string_view target) const override {
    return target.starts_with("android") || !needs_android(unnamed);
  }

  bool confirm(const TypePair& pair, Verdict& verdict) const override {
    if (verdict.rule == &kMemberHidden) settle_hiding(verdict);
    const Member* member = verdict.subject.before.member;
    const bool is_removal =
        member != nullptr && verdict.rule->event == Event::kRemoved && !verdict.subject.after;
    if (is_removal && member->is(kHidden) && !verdict.told_as) settle_reified(pair, verdict);
    const bool is_in_doubt = member != nullptr && !member->doubt.empty() && !verdict.told_as &&
                             member->stability != Stability::kInternal;
    return verdict.harm.severity != Severity::kBreaking || !is_in_doubt || settle_constructor(verdict);
  }

 private:
  void judge_relinked(const TypePair& pair, const MemberPair& members, Verdicts& verdicts) const override {
    const Member& before = *members.before.member;
    const Member& after = *members.after.member;
    if (pair.renames->applied_to(before.result.key) == after.result.key)
      report(verdicts, members, unseen_change(before, after));
  }
};

}  // namespace

const Language& dump_language() {
  static const Dumps language;
  return language;
}

}  // namespace gitapi::formats::jvm
