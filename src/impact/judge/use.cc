#include "impact/judge/use.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/text.h"
#include "impact/judge/calls/callees.h"
#include "impact/judge/calls/calls.h"
#include "impact/judge/handlers.h"
#include "impact/judge/names.h"
#include "impact/judge/traits.h"

namespace gitapi::impact {
namespace {

bool is_breaking(const Reach& reach) { return reach.finding->severity == Severity::kBreaking; }

// A new method or attribute is a risk or a break only where it is abstract.
bool is_now_abstract(const Reach& reach) {
  return reach.finding->kind() == "member.abstract_changed" ||
         reach.rule().is(Subject::kMethod, Event::kAdded) ||
         reach.rule().is(Subject::kAttribute, Event::kAdded);
}

bool has_changed_member(const Changes& changes, const Symbol& owner) {
  return std::ranges::any_of(changes.under(owner.record()), [&](const Reach& reach) {
    return reach.takes_name() || owner.find(last_part(reach.place->symbol)) != nullptr;
  });
}

bool is_threat(const Hit& hit) { return hit.severity >= Severity::kRisky; }

// Whether anything about the target can give a verdict.
bool may_matter(const ScannedUse& use, const Target& target) {
  if (use.role == Role::kOperator) return target.ends_in_library() && target.is_bound;
  return target.kind == Target::Kind::kLibrary || !target.missing.empty() ||
         (target.kind == Target::Kind::kOwnClass && use.role == Role::kCalled);
}

// Lowers what the code is ready for, and leaves such a use as it is.
void apply_guard(const Guard& guard, UseVerdict& verdict) {
  if (guard.typing)
    std::erase_if(verdict.hits, [](const Hit& hit) { return hit.severity < Severity::kBreaking; });
  for (Hit& hit : verdict.hits) {
    if (!is_threat(hit)) continue;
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
  std::ranges::move(other.suspects, std::back_inserter(merged->suspects));
  if (merged->unjudged.empty()) merged->unjudged = other.unjudged;
  if (merged->off_record.empty()) merged->off_record = other.off_record;
  merged->crosses_files |= other.crosses_files;
  merged->may_differ |= other.may_differ;
  if (!agrees) merged->give_up_fix();
}

}  // namespace

UseJudge::UseJudge(const Project& project, const Api& before, const std::deque<Changes>& changes,
                   const std::vector<const Changes*>& plain)
    : project_(project), changes_(changes), unseen_(project, changes) {
  std::map<std::string_view, std::vector<const Changes*>> choices;
  for (const auto& [root, surfaces] : before.roots()) {
    for (const Changes* one : plain) {
      if (std::ranges::count(surfaces, &one->before()) > 0) choices[root].push_back(one);
    }
  }
  std::size_t count = 1;
  for (const auto& choice : choices) count = std::max(count, choice.second.size());
  for (std::size_t at = 0; at < count; ++at) {
    Reading& reading = readings_.emplace_back();
    Resolver::Plain surfaces;
    for (const auto& [root, all] : choices) {
      const Changes* chosen = all[std::min(at, all.size() - 1)];
      surfaces[root] = &chosen->before();
      reading.changes[&chosen->before()] = chosen;
    }
    reading.resolver.emplace(project, before, std::move(surfaces), [this, &reading](const Symbol& symbol) {
      return changes_for(*symbol.surface, reading).of(symbol).now;
    });
  }
}

const Changes& UseJudge::changes_for(const Symbols& surface, const Reading& reading) const {
  if (const auto chosen = reading.changes.find(&surface); chosen != reading.changes.end())
    return *chosen->second;
  return *std::ranges::find(changes_, &surface, [](const Changes& one) { return &one.before(); });
}

void UseJudge::judge_file(const ProjectFile& file, const std::function<void(UsePart, UseVerdict&&)>& take) {
  const auto judge_part = [&](UsePart part, const ScannedUse& use) {
    UseVerdict verdict = judge(file, use);
    if (!verdict.hits.empty() || !verdict.unjudged.empty() || !verdict.suspects.empty())
      take(part, std::move(verdict));
  };
  for (std::size_t number = 0; number < file.scan.uses.size(); ++number) {
    const ScannedUse& use = file.scan.uses[number];
    judge_part({number, 0}, use);
    if (use.role == Role::kOperator || use.role == Role::kOverride) continue;
    // In `lib.default.size`, the way to `size` starts again at the class of `lib.default`.
    ScannedUse prefix = use;
    if (use.role != Role::kImported && use.role != Role::kNamed) prefix.role = Role::kRead;
    for (std::size_t depth = 1;
         prefix.written > 0 && file.scan.terms[prefix.value].is(Term::Kind::kAttribute); ++depth) {
      prefix.value = file.scan.terms[prefix.value].base;
      --prefix.written;
      if (starts_anew(file, prefix.value)) judge_part({number, depth}, prefix);
    }
  }
  for (Reading& reading : readings_) reading.resolver->forget(file);
}

bool UseJudge::starts_anew(const ProjectFile& file, Value value) {
  const auto is_end = [](const Target& one) {
    return one.holds_value() || (one.kind == Target::Kind::kAnything && one.missing_depth == 0);
  };
  return std::ranges::any_of(readings_, [&](Reading& reading) {
    return std::ranges::any_of(reading.resolver->resolve(file, value), is_end);
  });
}

UseVerdict UseJudge::judge(const ProjectFile& file, const ScannedUse& use) {
  std::optional<UseVerdict> merged;
  std::vector<std::string> off_record;  // by each reading that does not know the use
  for (Reading& reading : readings_) {
    std::optional<UseVerdict> verdict;
    if (use.role == Role::kCaught) {
      verdict.emplace();
      for (const auto& chosen : reading.changes)
        judge_handler(file, use, *chosen.second, *reading.resolver, *verdict);
      merge_readings(merged, std::move(*verdict));
      continue;
    }
    const Targets stored =
        use.role == Role::kStored ? reading.resolver->resolve_stored(file, use.value) : Targets();
    const Targets& targets = use.role == Role::kStored ? stored : reading.resolver->resolve(file, use.value);
    if (readings_.size() == 1 &&
        std::ranges::none_of(targets, [&](const Target& one) { return may_matter(use, one); }))
      return {};
    bool is_on_surface = false;
    const Targets needed = with_no_fallback_left(targets, reading);
    for (const Target& target : needed.empty() ? targets : needed) {
      UseVerdict one = judge_target(file, use, target, reading);
      is_on_surface |=
          !one.hits.empty() || !one.unjudged.empty() || !one.suspects.empty() || target.missing.empty();
      merge_readings(verdict, std::move(one));
    }
    if (verdict && !verdict->off_record.empty()) off_record.push_back(verdict->off_record);
    if (!verdict || !is_on_surface) continue;
    surfaces_differed_ |= merged && std::ranges::any_of(merged->hits, is_threat) !=
                                        std::ranges::any_of(verdict->hits, is_threat);
    merge_readings(merged, std::move(*verdict));
  }
  UseVerdict verdict = std::move(merged).value_or(UseVerdict());
  if (off_record.size() == readings_.size() && verdict.unjudged.empty())
    verdict.unjudged = fmt::format("the old version's API does not show {}", off_record.front());
  apply_guard(use.guard, verdict);
  // Under its new name, the use would hide what is still wrong with it from the next run.
  const bool renames = verdict.fix.move || !verdict.fix.members.empty();
  const bool is_unwritten = use.role == Role::kNamed || use.role == Role::kOperator;
  if (is_unwritten || (renames ? verdict.needs_hand() : verdict.is_left_changed())) verdict.give_up_fix();
  return verdict;
}

Targets UseJudge::with_no_fallback_left(const Targets& targets, const Reading& reading) const {
  const auto fails = [&](const Target& target) {
    if (!target.is_optional || target.kind != Target::Kind::kLibrary || target.steps.empty()) return false;
    const Symbol* now = changes_for(*target.symbols, reading).of(*target.last()).now;
    return now == nullptr || now->name != target.last()->name ||
           (!target.missing.empty() && now->find(target.missing) == nullptr);
  };
  if (targets.size() < 2 || !std::ranges::all_of(targets, fails)) return {};
  Targets needed = targets;
  for (Target& target : needed) target.is_optional = false;
  return needed;
}

UseVerdict UseJudge::judge_target(const ProjectFile& file, const ScannedUse& use, const Target& target,
                                  Reading& reading) {
  UseVerdict verdict{.crosses_files = target.crosses_files};
  if (!may_matter(use, target)) return verdict;
  if (target.kind == Target::Kind::kOwnClass) {
    judge_own_call(file, use, target, reading, verdict);
  } else if (target.kind != Target::Kind::kLibrary) {
    unseen_.judge_member(file, use, target, verdict);
  } else if (!target.steps.empty()) {
    unseen_.note(target);
    judge_in_library({file, use, target, changes_for(*target.symbols, reading)}, reading, verdict);
    if (target.source != nullptr) verdict.gets.push_back(result_key(*target.source));
    doubt_fix(target, reading, verdict);
  } else if (!target.chosen_root.empty() && use.role != Role::kImported) {
    verdict.unjudged =
        fmt::format("the old side has no surface for {}", target.written(std::string(target.text)));
  }
  for (Hit& hit : verdict.hits)
    hit.severity = target.is_doubtful ? std::min(hit.severity, Severity::kRisky) : hit.severity;
  return verdict;
}

void UseJudge::judge_in_library(const Meeting& meeting, Reading& reading, UseVerdict& verdict) {
  const auto& [file, use, target, changes] = meeting;
  if (judge_in_other_class(meeting, verdict) || !judge_names(meeting, verdict)) return;
  judge_traits(meeting, verdict);
  if (!target.ends_in_library()) return unseen_.judge_missing(meeting, verdict);
  const Symbol& symbol = *target.last();
  if (use.role == Role::kCalled) {
    const Target callee = reading.resolver->callee(target);
    if (callee.ends_in_library()) judge_callee(meeting, changes, callee, verdict);
    doubt_fix(callee, reading, verdict);
    if (symbol.subject == Subject::kClass && target.form == Target::Form::kItself)
      judge_abstract({target}, reading, verdict);
  } else if (use.role == Role::kOverride && !last_part(symbol.name).starts_with("__")) {
    judge_override(meeting.arguments(), on_parameters(changes, symbol), verdict);
  } else if (use.role == Role::kDynamic && has_changed_member(changes, symbol)) {
    verdict.unjudged = fmt::format("getattr may ask for a name in {} that changed", symbol.name);
  } else if (use.role == Role::kPassed && !symbol.signature.empty()) {
    const std::vector<Reach> findings = on_parameters(changes, symbol);
    verdict.may_differ = std::ranges::any_of(findings, changes_default);
    if (std::ranges::any_of(findings, is_breaking))
      verdict.unjudged = fmt::format("the signature of {} changed, and it is called elsewhere", symbol.name);
  }
}

void UseJudge::judge_own_call(const ProjectFile& file, const ScannedUse& use, const Target& target,
                              Reading& reading, UseVerdict& verdict) const {
  const Targets& classes = reading.resolver->ancestors(target.own);
  if (std::ranges::none_of(classes, &Target::ends_in_library)) return;
  const Target callee = reading.resolver->callee(target);
  if (callee.ends_in_library()) {
    const Meeting meeting{file, use, callee, changes_for(*callee.symbols, reading)};
    if (judge_names(meeting, verdict) || meeting.changes.of(*callee.last()).taken)
      judge_callee(meeting, meeting.changes, callee, verdict);
    verdict.crosses_files |= callee.crosses_files;
    doubt_fix(callee, reading, verdict);
  }
  if (target.form == Target::Form::kItself) judge_abstract(classes, reading, verdict);
}

void UseJudge::judge_abstract(const Targets& classes, const Reading& reading, UseVerdict& verdict) const {
  const std::string_view where = classes.size() > 1 ? "the class" : "a subclass";
  for (const Target& base : classes) {
    if (!base.ends_in_library()) continue;
    for (const Reach& reach : changes_for(*base.symbols, reading).under(base.last()->record())) {
      const std::string_view name = last_part(reach.place->symbol);
      const auto defines_it = [&](const Target& other) {
        if (other.kind == Target::Kind::kOwnClass) return other.own.as_class().members.contains(name);
        if (&other >= &base || !other.ends_in_library()) return false;
        const Symbol* now = changes_for(*other.symbols, reading).of(other.last()->record()).now;
        return now != nullptr && now->find(name) != nullptr;
      };
      if (is_now_abstract(reach) && std::ranges::none_of(classes, defines_it))
        verdict.hits.push_back(
            {reach.finding, reach.finding->severity, fmt::format("define {} in {}", name, where)});
    }
  }
}

void UseJudge::doubt_fix(const Target& target, Reading& reading, UseVerdict& verdict) const {
  if (!target.is_certain || target.is_doubtful) return verdict.give_up_fix();
  if (verdict.fix == Fix() || target.lookups.empty()) return;
  Subclasses& subclasses =
      reading.subclasses ? *reading.subclasses : reading.subclasses.emplace(project_, *reading.resolver);
  for (const Lookup& lookup : target.lookups) {
    std::string_view now = lookup.name;
    for (const Step& step : target.steps) {
      const Symbol* renamed = changes_for(*target.symbols, reading).of(*step.symbol).now;
      if (renamed != nullptr && last_part(step.symbol->name) == lookup.name) now = last_part(renamed->name);
    }
    if (subclasses.may_answer(lookup, now)) return verdict.give_up_fix();
  }
}

}  // namespace gitapi::impact
