#include "impact/judge/handlers.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "gitapi/python/api/builtins.h"

namespace gitapi::impact {
namespace {

// `handled` is the library's class on the side of `raised`, or else null, and `builtin` has its name.
bool is_caught_by(const Symbol& raised, const Symbol* handled, std::string_view builtin) {
  const python::Held space = raised.record().space;
  if (!space) return false;
  if (handled == nullptr)
    return !builtin.empty() && python::is_builtin_instance(*space, python::builtin_name(builtin));
  const auto is_it = [&](const std::string& base) {
    return base == handled->identity() || base == handled->name;
  };
  return std::ranges::any_of(space->lineage, is_it);
}

// Each class that a handler may name. A tuple that was given a name counts as its items.
void add_handled(const Targets& targets, Targets& handled) {
  for (const Target& target : targets) {
    if (target.kind == Target::Kind::kSequence) add_handled(target.contents(), handled);
    if (target.kind == Target::Kind::kUnrelated || target.ends_in_library()) handled.push_back(target);
  }
}

}  // namespace

void judge_handler(const ProjectFile& file, const ScannedUse& use, const Changes& changes, Resolver& resolver,
                   UseVerdict& verdict) {
  if (changes.lost_bases().empty()) return;
  Targets own;
  Targets all;
  add_handled(resolver.resolve(file, use.value), own);
  for (const Value value : file.scan.terms.arguments(use.arguments).values)
    add_handled(resolver.resolve(file, value), all);
  // A built-in exception is the library's only where the `try` calls the library.
  const auto calls_library = [&](const ScannedUse& tried) {
    return tried.role != Role::kRead && tried.role != Role::kCaught && tried.role != Role::kImported &&
           std::ranges::count(resolver.resolve(file, tried.value), &changes.before(), &Target::symbols) > 0;
  };
  if (std::none_of(&file.scan.uses[use.tried], &use, calls_library))
    std::erase_if(own, [](const Target& one) { return !one.ends_in_library(); });
  for (const Reach& reach : changes.lost_bases()) {
    const Symbol* raised = own.empty() ? nullptr : changes.before().find(reach.place->symbol);
    const Symbol* raised_now = raised != nullptr ? changes.of(*raised).now : nullptr;
    if (raised_now == nullptr) continue;
    const auto caught = [&](const Target& one) { return is_caught_by(*raised, one.last(), one.text); };
    const auto catches = [&](const Target& one) {
      const bool is_here = one.symbols == &changes.before();
      return is_caught_by(*raised_now, is_here ? changes.of(*one.last()).now : nullptr, one.text);
    };
    if (std::ranges::any_of(own, caught) && std::ranges::none_of(all, catches))
      verdict.hits.push_back(
          {reach.finding, Severity::kRisky, fmt::format("this no longer catches {}", reach.finding->symbol)});
  }
}

}  // namespace gitapi::impact
