#include "formats/typed/compare.h"

#include <algorithm>
#include <map>

#include "formats/typed/changes.h"
#include "formats/typed/rules/rules.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed {
namespace {

// Whether a line that cannot be read on this side may say what the other side says.
bool is_in_doubt(const ModulePair& module, Side side) {
  const auto index = static_cast<std::size_t>(side);
  return !std::ranges::includes(module.unreadable[1 - index], module.unreadable[index]);
}

// Equal edits fold where they are the same declaration's, seen in an accessor, a companion or an heir.
void name_cause(const Language& language, const TypePair& pair, Verdict& verdict) {
  const Version& latest = verdict.subject.latest();
  if (!verdict.cause.empty() || latest.member == nullptr) return;
  const Type* origin = language.origin_of(pair, verdict.subject);
  const Version& first = verdict.subject.before ? verdict.subject.before : latest;
  verdict.cause = (origin != nullptr ? origin : latest.type)->key + " " + first.member->key;
  if (latest.member->stability == Stability::kInternal && latest.member->name.starts_with('$')) {
    verdict.cause = latest.member->name;
  }
  verdict.derived |= origin != nullptr;
}

// An override that follows its base to another signature seems to go and to come, since the base keeps the
// old one. Both are told with the base's change.
void group_with_bases(const Language& language, const TypePair& pair, Verdicts& verdicts) {
  std::map<std::string_view, Verdict*> lost;
  for (Verdict& verdict : verdicts) {
    if (verdict.rule == &kOverrideRemoved && verdict.subject.before.member != nullptr &&
        verdict.group.empty())
      lost.emplace(verdict.subject.before.member->name, &verdict);
  }
  for (Verdict& come : verdicts) {
    const Member* member = come.subject.after.member;
    if (lost.empty() || come.subject.before || member == nullptr || !come.group.empty()) continue;
    const auto gone = lost.find(member->name);
    const Type* base = gone != lost.end() ? language.origin_of(pair, come.subject) : nullptr;
    if (base == nullptr) continue;
    come.group = gone->second->group = signature_group(*base, *gone->second->subject.before.member);
    gone->second->derived = true;
  }
}

void temper(const TypePair& pair, Verdict& verdict) {
  if (pair.is_copy) verdict.harm = harmless();
  if (verdict.harm.severity != Severity::kBreaking || !pair.target->is_stale) return;
  verdict.harm =
      risky(verdict.harm.affects, "only a dump had it that the dumps of each target replaced earlier");
}

class TargetJudge {
 public:
  TargetJudge(const Language& language, const TargetPair& target, std::vector<const TypePair*> types)
      : language_(language), target_(target), types_(std::move(types)), verdicts_(types_.size()) {}

  void run(const Hints& hints, Judgement& result) {
    pair_members(hints);
    for (std::size_t i = 0; i < types_.size(); ++i) {
      const TypePair& pair = *types_[i];
      Verdicts& verdicts = verdicts_[i];
      judge_type(language_, pair, verdicts);
      judge_members(language_, diffs_[i], arrivals_, verdicts);
      for (Verdict& verdict : verdicts) {
        if (!is_certain(pair, verdict) || !language_.confirm(pair, verdict)) verdict.rule = nullptr;
      }
      std::erase_if(verdicts, [](const Verdict& verdict) { return verdict.rule == nullptr; });
      for (Verdict& verdict : verdicts) {
        temper(pair, verdict);
        name_cause(language_, pair, verdict);
      }
      group_with_bases(language_, pair, verdicts);
      fold_satellites(verdicts);
      for (const Verdict& verdict : verdicts) add_change(language_, target_, verdict, result);
      Verdicts().swap(verdicts);
    }
  }

 private:
  bool is_certain(const TypePair& pair, const Verdict& verdict) const {
    const bool is_addition = !verdict.subject.before;
    const bool is_loss = !verdict.subject.after || verdict.subject.after.api != target_.after;
    if (target_.module->is_inferred && !is_loss) return false;
    return is_addition ? !before_in_doubt_ : !after_in_doubt_ && !pair.is_copy;
  }

  void pair_members(const Hints& hints) {
    std::vector<Version> newcomers;
    diffs_.reserve(types_.size());
    for (std::size_t i = 0; i < types_.size(); ++i) {
      const TypePair& pair = *types_[i];
      const bool lasts = pair.before && pair.after;
      MemberDiff& diff =
          diffs_.emplace_back(lasts || dissolves(pair) ? pair_same_members(pair) : MemberDiff{&pair});
      if (lasts) {
        std::erase_if(diff.gone, [&](const Version& gone) {
          return language_.judge_inherited(pair, *gone.member, verdicts_[i]);
        });
        pair_overloads(diff);
      } else if (pair.after && !dissolves(pair)) {
        for (const Member& member : pair.after.type->members) newcomers.push_back(pair.after.with(member));
      }
    }
    std::vector<MemberDiff*> open;
    for (MemberDiff& diff : diffs_) {
      if (!diff.types->is_copy) open.push_back(&diff);
    }
    pair_renamed_members(open, newcomers, hints);
    for (const MemberDiff& diff : diffs_) {
      for (const Version& version : diff.come) arrivals_.add(version, !diff.types->before);
    }
    for (const Version& version : newcomers) arrivals_.add(version, true);
  }

  const Language& language_;
  const TargetPair& target_;
  const bool before_in_doubt_ = is_in_doubt(*target_.module, Side::kBefore);
  const bool after_in_doubt_ = is_in_doubt(*target_.module, Side::kAfter);
  std::vector<const TypePair*> types_;
  std::vector<Verdicts> verdicts_;  // by type
  std::vector<MemberDiff> diffs_;   // by type
  Arrivals arrivals_;
};

// A verdict on a whole surface, which a type without members stands for.
void report_surface(const Language& language, const TargetPair& target, const std::string& name,
                    Verdict verdict, Judgement& result) {
  Type stand_in;
  stand_in.symbol = name;
  stand_in.place = target.before->place;
  stand_in.traits = kContainer;
  verdict.subject = {{target.before, &stand_in}, {}};
  add_change(language, target, verdict, result);
}

void report_dropped(const Language& language, const TargetPair& target, Judgement& result) {
  const Api& api = *target.before;
  Verdict verdict{{&kSurfaceRemoved, risky(kCallers, kSurfaceRemoved.impact)}};
  const bool has_shipped = std::ranges::any_of(api.blocks(), [](const auto& block) {
    return std::ranges::count(block.second, Status::kShipped, &Listed::status) > 0;
  });
  if (!has_shipped) verdict.stability = Stability::kExperimental;
  if (!api.platforms.empty()) {
    verdict.before = join(api.platforms, ", ");
    verdict.wording = "{symbol} is no longer built for {before}";
    verdict.group = "dropped targets";
  }
  // A library drops a target from all its projects at once.
  verdict.cause = "target " + verdict.before.value_or(api.target());
  report_surface(language, target, api.surface, std::move(verdict), result);
}

void report_untracked(const Language& language, const TargetPair& target, Judgement& result) {
  Verdict verdict{{&kSurfaceUntracked, risky(kCallers, kSurfaceUntracked.impact)}};
  verdict.cause = "untracked " + target.before->module;
  verdict.group = "untracked";
  report_surface(language, target, target.before->module, std::move(verdict), result);
}

}  // namespace

Judgement compare_modules(const Language& language, const std::deque<ModulePair>& modules,
                          const Hints& hints) {
  std::vector<TargetPair> targets;
  for (const ModulePair& module : modules) {
    std::ranges::move(pair_targets(language, module), std::back_inserter(targets));
  }
  TypeRenames renames;
  const std::vector<TypePair> types = pair_types(targets, hints, renames);
  std::vector<std::vector<const TypePair*>> by_target(targets.size());
  for (const TypePair& pair : types)
    by_target[static_cast<std::size_t>(pair.target - targets.data())].push_back(&pair);

  Judgement result;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    TargetJudge(language, targets[i], std::move(by_target[i])).run(hints, result);
    if (targets[i].is_dropped) report_dropped(language, targets[i], result);
    if (targets[i].module->is_untracked) report_untracked(language, targets[i], result);
  }
  return result;
}

}  // namespace gitapi::formats::typed
