#include "impact/judge/traits.h"

#include <algorithm>
#include <array>
#include <utility>

#include "gitapi/model/text.h"

namespace gitapi::impact {
namespace {

// The kinds that matter to only one way of using the symbol.
constexpr auto kRolesByKind = std::to_array<std::pair<std::string_view, Role>>({
    {"attribute.access_changed", Role::kStored},
    {"generic.changed", Role::kSubscripted},
    {"class.tuple_changed", Role::kCalled},
    {"symbol.final_changed", Role::kBase},
    {"symbol.final_changed", Role::kOverride},
    {"symbol.final_changed", Role::kStored},
});

bool takes_all_from(const Meeting& meeting) {
  const Terms& terms = meeting.file.scan.terms;
  return meeting.use.role == Role::kImported && std::ranges::any_of(meeting.file.scan.stars, [&](Value star) {
           return terms.dotted(star) == terms.dotted(meeting.use.value);
         });
}

// Code that names a submodule as an attribute needs someone to have imported it.
bool relies_on_import(const Meeting& meeting, const Step& step) {
  const auto loads_it = [&](const std::string& name) { return is_within(name, step.symbol->name); };
  return meeting.use.role != Role::kImported && meeting.use.role != Role::kNamed &&
         meeting.is_written(step) && std::ranges::none_of(meeting.file.scan.loaded, loads_it);
}

// What a base from outside the library gave is not listed.
bool may_need_base(const Meeting& meeting, const Step& step, const Reach& reach) {
  const std::string base = reach.edit().before.value_or("");
  if (meeting.changes.before().find(base.substr(0, base.find('.'))) != nullptr) return false;
  return &step == &meeting.target.steps.back() && meeting.is_written(meeting.target.missing_depth) &&
         meeting.use.role != Role::kStored && meeting.use.role != Role::kOverride;
}

bool matters(const Meeting& meeting, const Step& step, const Reach& reach) {
  const Target& target = meeting.target;
  const bool is_end =
      &step == &target.steps.back() && target.ends_in_library() && target.form == Target::Form::kItself;
  const Role role = is_end ? meeting.use.role : Role::kRead;
  const RuleInfo& rule = reach.rule();
  if (rule.subject == Subject::kBase) return may_need_base(meeting, step, reach);
  if (rule.kind == "class.slots_changed")
    return meeting.use.role == Role::kStored && target.missing_depth == 0 && target.own.file == nullptr;
  if (!meeting.shows(step) || is_judged_with_call(reach)) return false;
  if (rule.kind == "module.no_longer_imported") return relies_on_import(meeting, step);
  if (rule.subject == Subject::kModule)
    return rule.kind == "module.export_missing" && is_end && takes_all_from(meeting);
  if (std::ranges::count(kRolesByKind, rule.kind, &std::pair<std::string_view, Role>::first) > 0)
    return std::ranges::count(kRolesByKind, std::pair(rule.kind, role)) > 0;
  // The name still works, unless it was `import *` that brought it.
  if (rule.kind == "symbol.unlisted") return target.is_starred && !meeting.is_written(step);
  if (rule.kind == "method.receiver_changed" || rule.kind == "method.binding_changed")
    return role == Role::kCalled && !target.is_bound;
  if (step.symbol->subject == Subject::kModule && &step != &target.steps.back()) return false;
  if (rule.kind == "member.kind_changed") {
    // What was a callable instance is still read in the same way.
    if (step.symbol->member().typing().value != nullptr && step.symbol->subject == Subject::kFunction)
      return role == Role::kCalled;
    // A class that became a function can still be imported and called.
    const bool stays_callable =
        !reach.edit().signature_before.empty() && !reach.edit().signature_after.empty();
    const bool is_made =
        target.form == Target::Form::kInstance || (target.is_bound && &step != &target.steps.back());
    return role != Role::kImported && !(stays_callable && (role == Role::kCalled || is_made));
  }
  if (step.symbol->subject == Subject::kFunction || step.symbol->subject == Subject::kMethod)
    return role == Role::kCalled || role == Role::kOverride;
  return role != Role::kStored && role != Role::kImported;
}

// Its reader cannot tell what it is now, which is no sign that it has changed.
bool is_no_longer_settled(const Meeting& meeting, const Step& step, const Reach& reach) {
  const Symbol* now = meeting.changes.of(*step.symbol).now;
  return reach.rule().kind == "member.kind_changed" && now != nullptr && now->facts().unsettled;
}

void note_deprecation(const Meeting& meeting, const Step& step, UseVerdict& verdict) {
  const Symbol* now = meeting.changes.of(*step.symbol).now;
  const bool is_spelt = meeting.is_written(step) || (step.depth == 0 && meeting.use.written == 0);
  if (now == nullptr || now->facts().deprecated.empty() || !is_spelt || meeting.use.role == Role::kOverride)
    return;
  verdict.hits.push_back({meeting.changes.extras().deprecation(*now).finding, Severity::kCompatible,
                          now->facts().deprecated == "deprecated" ? "" : now->facts().deprecated});
}

}  // namespace

void add_plain_hit(const Reach& reach, UseVerdict& verdict, Severity most) {
  const std::string_view advice = reach.edit().advice.empty() ? reach.rule().advice : reach.edit().advice;
  verdict.hits.push_back({reach.finding, std::min(reach.finding->severity, most), std::string(advice)});
}

bool is_judged_with_call(const Reach& reach) {
  const RuleInfo& rule = reach.rule();
  return rule.subject == Subject::kParam || rule.kind == "member.abstract_changed" ||
         rule.kind == "overload.removed";
}

bool changes_binding(const Reach& reach) {
  return reach.rule().subject == Subject::kParam && !reach.rule().kind.starts_with("param.type_");
}

void judge_traits(const Meeting& meeting, UseVerdict& verdict) {
  for (const Step& step : meeting.target.steps) {
    for (const Reach& reach : meeting.changes.of(*step.symbol).others) {
      const bool is_unsure = reach.rule().subject == Subject::kBase || meeting.use.role == Role::kOverride;
      if (!matters(meeting, step, reach)) continue;
      if (is_no_longer_settled(meeting, step, reach)) {
        verdict.unjudged = "the new version computes " + step.symbol->name;
      } else {
        add_plain_hit(reach, verdict, is_unsure ? Severity::kRisky : Severity::kBreaking);
      }
    }
    note_deprecation(meeting, step, verdict);
  }
}

}  // namespace gitapi::impact
