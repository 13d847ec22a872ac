#include "impact/judge/use.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/text.h"
#include "impact/judge/calls.h"
#include "impact/judge/names.h"

namespace gitapi::impact {
namespace {

bool is_breaking(const Reach& reach) { return reach.finding->severity == Severity::kBreaking; }

// A new method or attribute is a risk or a break only where it is abstract.
bool is_now_abstract(const Reach& reach) {
  return reach.finding->kind() == "member.abstract_changed" ||
         reach.rule().is(Subject::kMethod, Event::kAdded) ||
         reach.rule().is(Subject::kAttribute, Event::kAdded);
}

void add_plain_hit(const Reach& reach, UseVerdict& verdict, Severity most = Severity::kBreaking) {
  const std::string_view advice = reach.edit().advice.empty() ? reach.rule().advice : reach.edit().advice;
  verdict.hits.push_back({reach.finding, std::min(reach.finding->severity, most), std::string(advice)});
}

std::vector<Reach> on_parameters(const Changes& changes, const Target& callee) {
  const std::string& symbol = callee.last()->symbol;
  std::vector<Reach> findings = changes.on(symbol);
  // Where a class became a function, the findings on its constructor have the function's name.
  if (last_part(symbol) == "__init__" && findings.empty())
    findings = changes.on(std::string(parent_of(symbol)));
  std::erase_if(findings, [](const Reach& reach) { return reach.rule().subject != Subject::kParam; });
  return findings;
}

// Whether a finding that neither takes a name nor changes a parameter matters to this step of a use.
bool matters(const Meeting& meeting, const Step& step, const Reach& reach) {
  const Target& target = meeting.target;
  const bool is_end =
      &step == &target.steps.back() && target.ends_in_library() && target.form == Target::Form::kItself;
  const Role role = is_end ? meeting.use.role : Role::kRead;
  const std::string_view kind = reach.finding->kind();
  if (reach.rule().subject == Subject::kBase) {
    // What a base from outside the library gave is not listed.
    const std::string base = reach.edit().before.value_or("");
    if (meeting.changes.before().find(base.substr(0, base.find('.'))) != nullptr) return false;
    return &step == &target.steps.back() && !target.missing.empty() && meeting.use.written > 0 &&
           meeting.use.role != Role::kStored && meeting.use.role != Role::kOverride;
  }
  if (!meeting.shows(step) || reach.rule().subject == Subject::kParam || kind == "member.abstract_changed")
    return false;
  if (kind == "attribute.access_changed") return role == Role::kStored;
  if (kind == "method.receiver_changed" || kind == "method.binding_changed")
    return role == Role::kCalled && !target.is_bound;
  if (reach.rule().subject == Subject::kSignature || kind == "signature.async_changed")
    return role == Role::kCalled || role == Role::kOverride;
  if (step.symbol->subject == Subject::kModule && !is_end && &step != &target.steps.back()) return false;
  if (kind != "member.kind_changed") return role != Role::kStored;
  // A class that became a function can still be imported and called.
  const bool stays_callable = !reach.edit().signature_before.empty() && !reach.edit().signature_after.empty();
  const bool is_made = target.form == Target::Form::kInstance || target.is_bound;
  return role != Role::kImported && !(stays_callable && (role == Role::kCalled || is_made));
}

// Whether the use spells out a name of a module that neither side records, such as a private module.
bool is_off_record(const Meeting& meeting) {
  const Target& target = meeting.target;
  const bool is_special = target.missing.starts_with("__") && target.missing.ends_with("__");
  if (target.missing.empty() || is_special || target.last()->subject != Subject::kModule) return false;
  const std::string& module = target.last()->symbol;
  const ScannedUse& use = meeting.use;
  return meeting.is_written({.at = target.missing_at}) && !use.guard.name && !use.guard.typing &&
         use.role != Role::kStored &&
         meeting.changes.find_after(meeting.changes.new_name(module).value_or(module) + '.' +
                                    target.missing) == nullptr;
}

bool has_changed_member(const Changes& changes, const std::string& owner) {
  return std::ranges::any_of(changes.under(owner), [&](const Reach& reach) {
    return reach.takes_name() ||
           changes.before().find(fmt::format("{}.{}", owner, last_part(reach.place->symbol))) != nullptr;
  });
}

// A message takes its fields as keywords.
void judge_fields(const Meeting& meeting, const Changes& changes, const ListedSymbol& message,
                  UseVerdict& verdict) {
  for (const std::string& keyword : meeting.use.arguments.keywords) {
    const std::string field = message.symbol + '.' + keyword;
    const Reach* taken = changes.name_taken(field);
    if (taken == nullptr || taken->rule().subject != Subject::kField) continue;
    const std::string now(last_part(changes.new_name(field).value_or("")));
    if (!now.empty()) verdict.fix.keywords[keyword] = now;
    verdict.hits.push_back(
        {taken->finding, taken->finding->severity,
         now.empty() ? fmt::format("leave out {}=", keyword) : fmt::format("write {}= for {}=", now, keyword),
         !now.empty()});
  }
}

void judge_callee(const Meeting& meeting, const Changes& changes, const Target& callee, UseVerdict& verdict) {
  const ListedSymbol& symbol = *callee.last();
  if (symbol.subject == Subject::kClass) judge_fields(meeting, changes, symbol, verdict);
  if (callee.steps.back().at == Step::kElsewhere && symbol.subject == Subject::kMethod) {
    if (const Reach* taken = changes.name_taken(symbol.symbol)) return add_plain_hit(*taken, verdict);
    for (const Reach& reach : changes.on(symbol.symbol)) {
      if (reach.rule().subject == Subject::kSignature) add_plain_hit(reach, verdict, Severity::kRisky);
    }
  }
  const std::vector<Reach> findings = on_parameters(changes, callee);
  if (const std::optional<Arguments> arguments = arguments_for(callee, meeting.use.arguments)) {
    judge_call(*arguments, findings, verdict);
  } else if (!findings.empty()) {
    verdict.unjudged = "its signature changed, and the call passes the instance by name";
  }
}

// Lowers what the code is ready for, and leaves such a use as it is.
void apply_guard(const Guard& guard, UseVerdict& verdict) {
  if (guard.typing)
    std::erase_if(verdict.hits, [](const Hit& hit) { return hit.severity < Severity::kBreaking; });
  for (Hit& hit : verdict.hits) {
    const bool is_call = hit.finding->rule->is_about_parameters();
    const bool is_expected = is_call ? guard.signature : guard.name;
    if (!is_expected && !guard.typing) continue;
    hit.severity = std::min(hit.severity, Severity::kRisky);
    if (!hit.advice.empty()) hit.advice += ' ';
    hit.advice += is_expected ? "(the code seems ready for this)" : "(only a type checker reads this)";
    if (is_expected) verdict.give_up_fix();
  }
}

// Adds what another reading of the use gives. A fix stands only where all readings agree on it.
void merge_readings(std::optional<UseVerdict>& merged, UseVerdict other) {
  if (!merged) {
    merged = std::move(other);
    return;
  }
  const bool agrees = merged->fix == other.fix;
  std::ranges::move(other.hits, std::back_inserter(merged->hits));
  std::ranges::move(other.gives, std::back_inserter(merged->gives));
  std::ranges::move(other.gets, std::back_inserter(merged->gets));
  if (merged->unjudged.empty()) merged->unjudged = other.unjudged;
  if (merged->off_record.empty()) merged->off_record = other.off_record;
  merged->crosses_files |= other.crosses_files;
  merged->may_differ |= other.may_differ;
  if (!agrees) merged->give_up_fix();
}

}  // namespace

UseJudge::UseJudge(const Project& project, const Api& before, const std::vector<Changes>& changes,
                   const std::vector<const Changes*>& plain)
    : project_(project), changes_(changes) {
  for (const Changes* one : plain)
    readings_.push_back({one, Resolver(project, before, &one->before()), std::nullopt});
}

const Changes* UseJudge::changes_for(const Target& target, const Reading& reading) const {
  if (target.symbols == nullptr || target.symbols == &reading.changes->before()) return reading.changes;
  const auto found =
      std::ranges::find(changes_, target.symbols, [](const Changes& one) { return &one.before(); });
  return &*found;
}

UseVerdict UseJudge::judge(const ProjectFile& file, const Scan& scan, const ScannedUse& use) {
  std::optional<UseVerdict> merged;
  std::vector<std::string> off_record;  // by each reading that does not know the use
  for (Reading& reading : readings_) {
    std::optional<UseVerdict> verdict;
    bool is_on_surface = false;
    for (const std::string& path : use.value) {
      for (const Target& target : reading.resolver.resolve(file, path, use.role)) {
        UseVerdict one = judge_target({scan, use, path, target, *changes_for(target, reading)}, reading);
        is_on_surface |= !one.hits.empty() || !one.unjudged.empty() || target.missing.empty();
        merge_readings(verdict, std::move(one));
      }
    }
    if (verdict && !verdict->off_record.empty()) off_record.push_back(verdict->off_record);
    if (!verdict || !is_on_surface) continue;
    surfaces_differed_ |= merged && merged->hits.empty() != verdict->hits.empty();
    merge_readings(merged, std::move(*verdict));
  }
  UseVerdict verdict = std::move(merged).value_or(UseVerdict());
  if (!off_record.empty() && off_record.size() == readings_.size() && verdict.unjudged.empty())
    verdict.unjudged = fmt::format("the API files do not record {}", off_record.front());
  apply_guard(use.guard, verdict);
  // Under its new name, the use would hide what is still wrong with it from the next run.
  const bool renames = verdict.fix.move || !verdict.fix.members.empty();
  if (renames ? verdict.needs_hand() : verdict.is_left_changed()) verdict.give_up_fix();
  return verdict;
}

UseVerdict UseJudge::judge_target(const Meeting& meeting, Reading& reading) const {
  const auto& [scan, use, path, target, changes] = meeting;
  UseVerdict verdict{.crosses_files = target.crosses_files};
  if (target.kind == Target::Kind::kOwnClass && use.role == Role::kCalled)
    judge_own_class(meeting, reading, verdict);
  if (target.kind != Target::Kind::kLibrary) return verdict;
  if (target.symbols == nullptr && use.role != Role::kImported)
    verdict.unjudged = fmt::format("the old side has no surface for {}", target.written_root);
  if (target.steps.empty() || !judge_names(meeting, verdict)) return verdict;
  if (is_off_record(meeting))
    verdict.off_record = target.written(target.last()->symbol + '.' + target.missing);
  for (const Step& step : target.steps) {
    for (const Reach& reach : changes.on(step.symbol->symbol)) {
      const bool is_unsure = reach.rule().subject == Subject::kBase || use.role == Role::kOverride;
      if (matters(meeting, step, reach))
        add_plain_hit(reach, verdict, is_unsure ? Severity::kRisky : Severity::kBreaking);
    }
  }
  if (target.ends_in_library()) {
    const ListedSymbol& symbol = *target.last();
    if (use.role == Role::kCalled) {
      const Target callee = reading.resolver.callee(target);
      if (callee.ends_in_library()) judge_callee(meeting, changes, callee, verdict);
      doubt_fix(callee, reading, verdict);
      if (symbol.subject == Subject::kClass && target.form == Target::Form::kItself)
        judge_abstract({target}, reading, verdict);
    } else if (use.role == Role::kOverride && !last_part(symbol.symbol).starts_with("__")) {
      judge_override(use.arguments, on_parameters(changes, target), verdict);
    } else if (use.role == Role::kDynamic && has_changed_member(changes, symbol.symbol)) {
      verdict.unjudged = fmt::format("getattr may ask for a name in {} that changed", symbol.symbol);
    } else if (use.role == Role::kPassed) {
      const std::vector<Reach> findings = on_parameters(changes, target);
      verdict.may_differ = std::ranges::any_of(findings, changes_default);
      if (std::ranges::any_of(findings, is_breaking))
        verdict.unjudged =
            fmt::format("the signature of {} changed, and it is called elsewhere", symbol.symbol);
    }
  }
  doubt_fix(target, reading, verdict);
  return verdict;
}

void UseJudge::judge_own_class(const Meeting& meeting, Reading& reading, UseVerdict& verdict) const {
  const Target callee = reading.resolver.callee(meeting.target);
  if (callee.ends_in_library()) {
    const Changes& changes = *changes_for(callee, reading);
    if (judge_names({meeting.scan, meeting.use, meeting.path, callee, changes}, verdict) ||
        changes.name_taken(callee.last()->symbol) != nullptr)
      judge_callee(meeting, changes, callee, verdict);
    verdict.crosses_files |= callee.crosses_files;
    doubt_fix(callee, reading, verdict);
  }
  if (meeting.target.form == Target::Form::kItself)
    judge_abstract(reading.resolver.ancestors(meeting.target.own_class), reading, verdict);
}

void UseJudge::judge_abstract(const std::vector<Target>& classes, const Reading& reading,
                              UseVerdict& verdict) const {
  const std::string_view where = classes.size() > 1 ? "the class" : "a subclass";
  for (const Target& base : classes) {
    if (!base.ends_in_library()) continue;
    for (const Reach& reach : changes_for(base, reading)->under(base.record().symbol)) {
      const std::string_view name = last_part(reach.place->symbol);
      const auto defines_it = [&](const Target& other) {
        if (other.kind == Target::Kind::kOwnClass) return other.own_class.scanned().members.contains(name);
        if (&other >= &base || !other.ends_in_library()) return false;
        const Changes& changes = *changes_for(other, reading);
        const std::string& owner = other.record().symbol;
        return changes.find_after(fmt::format("{}.{}", changes.new_name(owner).value_or(owner), name)) !=
               nullptr;
      };
      if (is_now_abstract(reach) && std::ranges::none_of(classes, defines_it))
        verdict.hits.push_back(
            {reach.finding, reach.finding->severity, fmt::format("define {} in {}", name, where)});
    }
  }
}

void UseJudge::doubt_fix(const Target& target, Reading& reading, UseVerdict& verdict) const {
  if (!target.is_certain) return verdict.give_up_fix();
  if (verdict.fix == Fix() || target.lookups.empty()) return;
  Subclasses& subclasses =
      reading.subclasses ? *reading.subclasses : reading.subclasses.emplace(project_, reading.resolver);
  for (const Lookup& lookup : target.lookups) {
    std::string now = lookup.name;
    for (const Step& step : target.steps) {
      const std::string& symbol = step.symbol->symbol;
      if (last_part(symbol) == lookup.name)
        now = changes_for(target, reading)->new_name(symbol).value_or(symbol);
    }
    if (subclasses.may_answer(lookup, last_part(now))) return verdict.give_up_fix();
  }
}

}  // namespace gitapi::impact
