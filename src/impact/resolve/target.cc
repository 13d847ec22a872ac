#include "impact/resolve/target.h"

#include <fmt/format.h>

#include <algorithm>

namespace gitapi::impact {

bool Target::holds_value() const {
  if (!ends_in_library() || !last()->facts().see.empty()) return false;
  // An instance that can be called is listed as a function.
  return last()->subject == Subject::kAttribute ||
         (last()->member().kind == python::Member::Kind::kCallable &&
          last()->member().typing().value != nullptr);
}

std::string Target::written(const std::string& name) const {
  if (chosen_root.empty()) return name;
  const std::size_t dot = std::min(name.find('.'), name.size());
  return fmt::format("{}.compat.{}{}", name.substr(0, dot), chosen_root, name.substr(dot));
}

void Target::deepen() {
  for (Step& step : steps) step.depth += step.depth == Step::kElsewhere ? 0 : 1;
  missing_depth += missing_depth == Step::kElsewhere ? 0 : 1;
}

void Target::derive_from(const Target& origin) {
  constexpr std::size_t kMostLookups = 16;
  is_certain &= origin.is_certain;
  is_doubtful |= origin.is_doubtful;
  crosses_files |= origin.crosses_files;
  if (lookups.size() + origin.lookups.size() > kMostLookups) {
    is_certain = false;
  } else {
    lookups.insert(lookups.end(), origin.lookups.begin(), origin.lookups.end());
  }
}

Target holder_of(Target::Kind kind, Targets contents) {
  std::vector<Targets> arguments;
  arguments.push_back(std::move(contents));
  return {.kind = kind, .arguments = std::make_shared<const std::vector<Targets>>(std::move(arguments))};
}

void add_targets(Targets& all, Targets more) {
  constexpr std::size_t kMostTargets = 32;
  if (all.empty() && more.size() <= 1) return all.swap(more);
  for (Target& target : more) {
    const auto is_like = [&](const Target& other) {
      return other.kind == target.kind && other.missing == target.missing && other.text == target.text;
    };
    if (target.kind <= Target::Kind::kOtherModule && std::ranges::any_of(all, is_like)) continue;
    if (all.size() < kMostTargets) {
      all.push_back(std::move(target));
    } else {
      all.back() = {};
    }
  }
}

Targets under_own_name(Targets targets, bool crosses_files) {
  for (Target& target : targets) {
    for (Step& step : target.steps) step = {step.symbol, Step::kElsewhere, false};
    if (target.ends_in_library() && target.form == Target::Form::kItself) target.steps.back().depth = 0;
    target.missing_depth = Step::kElsewhere;
    target.crosses_files |= crosses_files;
    target.is_starred = false;
  }
  if (targets.empty()) targets.emplace_back();
  return targets;
}

}  // namespace gitapi::impact
