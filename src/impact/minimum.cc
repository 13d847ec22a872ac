#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "gitapi/impact/impact.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "impact/resolve/arguments.h"
#include "impact/resolve/resolver.h"

namespace gitapi::impact {
namespace {

// How far one release takes a use. A use is measured against the release that takes it furthest, since what
// no release lists, such as the result of a function, says nothing about any of them.
struct Progress {
  std::size_t steps = 0;  // the names that are there, and one more where the call binds
  bool is_open = false;   // the files do not tell what comes after those
  std::string obstacle;
};

struct Tracked {
  const ProjectFile* file;
  const ScannedUse* use;
  Value value;  // the use's, or one that it starts with
  std::vector<Progress> by_release;
  bool is_library = false;
  bool is_vague = false;  // it hides its arguments or the name that it asks for
};

Progress progress_of(Resolver& resolver, Target target, Tracked& tracked) {
  const ScannedUse& use = *tracked.use;
  const bool is_called = use.role == Role::kCalled && tracked.value == use.value;
  if (target.kind == Target::Kind::kOwnClass && is_called) target = resolver.callee(target);
  if (target.kind != Target::Kind::kLibrary || target.is_optional) return {.is_open = true};
  tracked.is_library = true;
  if (target.symbols == nullptr)
    return {.obstacle = "it has no " + target.written(std::string(target.chosen_root.empty() ? target.missing
                                                                                             : target.text))};
  // What a function gives may be of another class in another release.
  if (target.source != nullptr) return {.is_open = true};
  Progress progress{.steps = target.steps.size(), .is_open = true};
  if (!target.missing.empty()) {
    const Symbol& owner = *target.last();
    progress.is_open = !owner.record().space || owner.record().space->traits().open ||
                       owner.record().space->traits().unknown_base;
    progress.obstacle = fmt::format("it has no {}.{}", target.written(owner.name), target.missing);
  }
  if (!target.ends_in_library()) return progress;
  const Arguments passed = tracked.file->scan.terms.arguments(use.arguments);
  tracked.is_vague |= use.role == Role::kDynamic || passed.is_open();
  if (!is_called || use.guard.signature) return progress;
  const Target callee = resolver.callee(target);
  if (!callee.ends_in_library() || callee.last()->signature.empty()) return progress;
  const SpelledSignature& signature = callee.last()->signature;
  const std::optional<Arguments> arguments = arguments_for(callee, passed);
  if (!arguments || binds(*arguments, signature)) return {.steps = progress.steps + 1, .is_open = true};
  return {progress.steps, false,
          fmt::format("its {} takes {}", target.written(target.last()->name), signature.text())};
}

// One for each surface that a plain import may mean in this release. One from before they split has no
// choice.
std::deque<Resolver> resolvers_for(const Project& project, const Api& api, const std::string& surface) {
  std::deque<Resolver> resolvers;
  const Symbols* chosen = api.surface(surface);
  for (const Symbols& symbols : api.surfaces()) {
    if (chosen != nullptr && chosen != &symbols) continue;
    Resolver::Plain plain;
    for (const auto& [root, surfaces] : api.roots())
      plain[root] = std::ranges::count(surfaces, &symbols) > 0 ? &symbols : surfaces.front();
    resolvers.emplace_back(project, api, std::move(plain));
  }
  return resolvers;
}

void try_release(const Project& project, const Api& api, const std::string& surface,
                 std::vector<Tracked>& uses) {
  std::deque<Resolver> resolvers = resolvers_for(project, api, surface);
  for (Tracked& tracked : uses) {
    std::optional<Progress> best;
    for (Resolver& resolver : resolvers) {
      for (const Target& target : resolver.resolve(*tracked.file, tracked.value)) {
        Progress progress = progress_of(resolver, target, tracked);
        if (!best || std::pair(progress.steps, progress.is_open) > std::pair(best->steps, best->is_open))
          best = std::move(progress);
      }
    }
    tracked.by_release.push_back(std::move(best).value_or(Progress{.is_open = true}));
  }
}

void add_use(const Tracked& tracked, ReleaseFit& fit) {
  if (!tracked.is_library) return;
  const auto shown = [&](const std::string& advice) {
    const Place place = tracked.file->text->place_of(tracked.use->line);
    return Use{tracked.file->source.shown, place.line, place.cell, place.source, advice};
  };
  const auto add = [](std::vector<Use>& uses, Use use) {
    if (uses.empty() || uses.back().file != use.file || uses.back().line != use.line)
      uses.push_back(std::move(use));
  };
  const bool is_whole = tracked.value == tracked.use->value;
  fit.uses += is_whole ? 1 : 0;
  const Progress& furthest = *std::ranges::max_element(tracked.by_release, {}, &Progress::steps);
  for (std::size_t at = 0; at < fit.releases.size(); ++at) {
    const Progress& progress = tracked.by_release[at];
    if (progress.steps < furthest.steps && !progress.is_open)
      add(fit.releases[at].lacks, shown(progress.obstacle));
  }
  if (!is_whole) return;
  if (std::ranges::none_of(tracked.by_release, &Progress::is_open)) {
    add(fit.unjudged, shown("no release fits this use; at best, " + furthest.obstacle));
  } else if (tracked.is_vague) {
    add(fit.unjudged,
        shown(tracked.use->role == Role::kDynamic ? "getattr may ask for any name"
                                                  : "the call does not show all its arguments"));
  }
}

}  // namespace

ReleaseFit fit_releases(const std::vector<std::string>& tags, const std::function<Models(std::size_t)>& list,
                        const Code& code, const std::string& surface) {
  ReleaseFit fit;
  Project project(code);
  NameSet roots;
  std::vector<std::size_t> recorded;
  std::set<std::string> surfaces;
  for (std::size_t at = 0; at < tags.size(); ++at) {
    const Api api(list(at), project.imported());
    if (api.surfaces().empty()) continue;
    for (const auto& root : api.roots()) roots.insert(root.first);
    for (const Symbols& symbols : api.surfaces()) surfaces.insert(symbols.name());
    recorded.push_back(at);
    fit.releases.push_back({tags[at]});
  }
  if (recorded.empty()) throw Error("no release tag has a Python API");
  if (!surface.empty() && !surfaces.contains(surface)) {
    throw Error(fmt::format("no release has a Python surface called '{}'; they have {}", surface,
                            join({surfaces.begin(), surfaces.end()}, ", ")));
  }
  project.scan(std::move(roots), {});

  std::vector<Tracked> uses;
  for (const ProjectFile& file : project.files()) {
    for (const auto& [place, reason] : file.unread)
      fit.unjudged.push_back({file.source.shown, place.line, place.cell, place.source, reason});
    fit.is_all_read &= file.unread.empty();
    for (const ScannedUse& use : file.scan.uses) {
      const bool is_needed = use.role != Role::kOverride && use.role != Role::kStored &&
                             use.role != Role::kOperator && use.role != Role::kCaught;
      if (!is_needed || use.guard.name || use.guard.typing) continue;
      // A release may lack the attribute whose value has the rest.
      Value value = use.value;
      for (std::size_t depth = 0; depth < std::max<std::size_t>(use.written, 1);
           ++depth, value = file.scan.terms[value].base) {
        if (depth == 0 || file.scan.terms[value].from_library) uses.push_back({&file, &use, value});
      }
    }
  }
  std::ranges::stable_sort(uses, {}, [](const Tracked& one) { return std::pair(one.file, one.use->line); });
  for (const std::size_t at : recorded)
    try_release(project, Api(list(at), project.imported()), surface, uses);
  for (const Tracked& tracked : uses) add_use(tracked, fit);
  return fit;
}

}  // namespace gitapi::impact
