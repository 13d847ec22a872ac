#include "impact/judge/calls/callees.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/text.h"
#include "impact/judge/calls/calls.h"
#include "impact/judge/traits.h"
#include "impact/resolve/arguments.h"

namespace gitapi::impact {
namespace {

// A message takes its fields as keywords.
void judge_fields(const Arguments& arguments, const Changes& changes, const Symbol& message,
                  UseVerdict& verdict) {
  for (const std::string& keyword : arguments.keywords) {
    const Symbol* field = message.find(keyword);
    if (field == nullptr || field->subject != Subject::kField) continue;
    const Changes::Fate& fate = changes.of(*field);
    if (!fate.taken) continue;
    const std::string now(fate.new_name ? last_part(*fate.new_name) : "");
    if (!now.empty()) verdict.fix.keywords[keyword] = now;
    verdict.hits.push_back(
        {fate.taken->finding, fate.taken->finding->severity,
         now.empty() ? fmt::format("leave out {}=", keyword) : fmt::format("write {}= for {}=", now, keyword),
         !now.empty()});
  }
}

// A collector that is spelt `**__kw` is there for a type checker or a better message, and takes nothing.
bool fits(const Arguments& arguments, const SpelledSignature& signature) {
  if (!binds(arguments, signature)) return false;
  if (!is_hidden_parameter(signature.data->kwargs)) return true;
  return std::ranges::all_of(arguments.keywords, [&](const std::string& keyword) {
    return std::ranges::count(signature.params(), keyword, &Parameter::name) > 0;
  });
}

// By its signature, and by any of its overloads, which often show what `**kwargs` really takes.
bool accepts(const Symbol& callable, const Arguments& arguments) {
  const std::vector<python::Overload>& overloads = callable.member().typing().overloads;
  const auto is_fitted = [&](const python::Overload& one) {
    return fits(arguments, spelled_like(callable, one.signature));
  };
  return (callable.signature.empty() || fits(arguments, callable.signature)) &&
         (overloads.empty() || std::ranges::any_of(overloads, is_fitted));
}

// No finding tells of a parameter that the old signature did not show.
void judge_unshown(const Arguments& arguments, const Changes& changes, const Symbol& before,
                   UseVerdict& verdict) {
  const Symbol* after = changes.of(before).now;
  if (after != nullptr && after->subject == Subject::kClass) after = after->find("__init__");
  if (after == nullptr || after->facts().decorated || accepts(*after, arguments) ||
      !accepts(before, arguments))
    return;
  if (before.subject == Subject::kClass ||
      (before.is_member() != after->is_member() && last_part(after->name) != "__init__"))
    return;
  verdict.hits.push_back({changes.extras().other_arguments(before, *after).finding, Severity::kRisky,
                          "the call fits none of the new signatures"});
}

// Whether the argument is a literal that the parameter's new type allows, in any of the overloads.
bool still_fits(const Term& argument, const Symbol* now, const std::string& param) {
  if (now == nullptr || !argument.is(Term::Kind::kLiteral)) return false;
  const auto allows = [&](const python::Annotations& types) {
    const auto type = types.params.find(param);
    return type != types.params.end() && type->second != nullptr &&
           is_of_type(argument.name, *type->second) == true;
  };
  const python::Typing& typing = now->member().typing();
  return typing.overloads.empty()
             ? allows(typing.call)
             : std::ranges::any_of(typing.overloads, allows, &python::Overload::annotations);
}

// A type that narrows matters only to a call that passes that parameter.
void judge_types(const Arguments& arguments, const Terms& terms, const Changes::Fate& fate,
                 const SpelledSignature& signature, UseVerdict& verdict) {
  if (fate.others.empty() || signature.empty()) return;
  const std::vector<int> takers = bind_some(arguments, signature).value_or(std::vector<int>());
  for (const Reach& reach : fate.others) {
    if (reach.rule().subject != Subject::kParam || changes_binding(reach)) continue;
    const std::string& param = reach.edit().param;
    for (std::size_t at = 0; at < takers.size(); ++at) {
      if (takers[at] >= 0 && signature.params()[static_cast<std::size_t>(takers[at])].name == param &&
          !still_fits(terms[arguments.values[at]], fate.now, param))
        add_plain_hit(reach, verdict, Severity::kRisky);
    }
  }
}

}  // namespace

std::vector<Reach> on_parameters(const Changes& changes, const Symbol& callable) {
  std::vector<Reach> findings = changes.of(callable).others;
  // Where a class became a function, the findings on its constructor have the function's name.
  if (findings.empty() && callable.is_member() && last_part(callable.name) == "__init__")
    findings = changes.of(*callable.owner).others;
  std::erase_if(findings, [](const Reach& reach) { return !changes_binding(reach); });
  return findings;
}

void judge_callee(const Meeting& meeting, const Changes& changes, const Target& callee, UseVerdict& verdict) {
  const Symbol& symbol = *callee.last();
  const Changes::Fate& fate = changes.of(symbol);
  const std::vector<Reach> findings = on_parameters(changes, symbol);
  const bool is_same = fate.now != nullptr && fate.now->signature == symbol.signature &&
                       fate.now->member().typing().overloads.empty();
  if (is_same && !symbol.signature.empty() && findings.empty() && fate.others.empty()) return;
  if (symbol.subject == Subject::kClass) judge_fields(meeting.arguments(), changes, symbol, verdict);
  if (callee.steps.back().depth == Step::kElsewhere && symbol.subject == Subject::kMethod) {
    if (fate.taken) return add_plain_hit(*fate.taken, verdict);
    for (const Reach& reach : fate.others) {
      if (reach.rule().subject == Subject::kSignature && !is_judged_with_call(reach))
        add_plain_hit(reach, verdict, Severity::kRisky);
    }
  }
  const std::optional<Arguments> arguments = arguments_for(callee, meeting.arguments());
  if (!arguments) {
    if (!findings.empty())
      verdict.unjudged = "its signature changed, and the call passes the instance by name";
    return;
  }
  const std::size_t known = verdict.hits.size();
  judge_call(*arguments, findings, verdict);
  if (verdict.hits.size() == known && (callee.is_bound || !symbol.is_member()))
    judge_unshown(*arguments, changes, symbol, verdict);
  judge_types(*arguments, meeting.file.scan.terms, fate, symbol.signature, verdict);
}

bool judge_in_other_class(const Meeting& meeting, UseVerdict& verdict) {
  const Target& target = meeting.target;
  if (target.source == nullptr || target.steps.size() < 2 || !meeting.is_written(target.steps[1]))
    return false;
  const Symbol* kept = meeting.changes.of(*target.steps[0].symbol).now;
  if (target.successor == nullptr) {
    if (kept != nullptr) return false;
    verdict.unjudged = fmt::format("{} no longer gives a {}, and what it gives now is not known",
                                   target.source->name, last_part(target.steps[0].symbol->name));
    return true;
  }
  if (kept != nullptr && kept->identity() == target.successor->identity()) return false;
  const Symbol& before = *target.steps[1].symbol;
  const Symbol* after = target.successor->find(last_part(before.name));
  Extras& extras = meeting.changes.extras();
  if (after == nullptr) {
    if (const std::optional<Reach> removal = extras.removal(before, *target.successor)) {
      const bool is_silent = meeting.use.role == Role::kStored && target.steps[1].depth == 0;
      verdict.hits.push_back(
          {removal->finding, is_silent ? Severity::kRisky : removal->finding->severity,
           fmt::format("{} now gives a {}, which lacks it", target.source->name, target.successor->name)});
    }
  } else if (meeting.use.role == Role::kCalled && target.steps[1].depth == 0) {
    std::vector<Reach> findings = extras.between(before, *after);
    std::erase_if(findings, [](const Reach& reach) { return !changes_binding(reach); });
    judge_call(meeting.arguments(), findings, verdict);
    verdict.give_up_fix();
  }
  return true;
}

}  // namespace gitapi::impact
