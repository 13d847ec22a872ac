#include "impact/judge/fates/extras.h"

#include <algorithm>

#include "gitapi/python/api/builtins.h"
#include "gitapi/python/api/stability.h"
#include "gitapi/python/api/type_names.h"
#include "gitapi/python/compare/compare.h"

namespace gitapi::impact {
namespace {

template <typename Test>
const RuleInfo* python_rule(const Test& test) {
  const std::vector<const RuleInfo*> rules = python::python_kinds();
  return *std::ranges::find_if(rules, [&](const RuleInfo* rule) { return test(*rule); });
}

bool has_unseen_base(const Symbol& type, const python::Namespace& space) {
  return space.traits().unknown_base || std::ranges::any_of(space.lineage, [&](const std::string& base) {
           return base != space.implementation() && !python::is_builtin(base) &&
                  type.surface->find_class(base) == nullptr &&
                  !python::in_same_library(base, space.implementation());
         });
}

}  // namespace

bool Reach::takes_name() const {
  return rule().subject <= Subject::kSymbol &&
         (rule().event == Event::kRemoved || rule().event == Event::kRenamed);
}

Reach Extras::add(Edit edit, const Symbol& symbol, Side side) {
  Finding& finding = findings_.emplace_back();
  static_cast<Edit&>(finding) = std::move(edit);
  python::Location where = symbol.location();
  finding.occurrences.push_back({.symbol = symbol.name,
                                 .surface = symbol.surface->name(),
                                 .stability = symbol.is_unpromised()
                                                  ? Stability::kInternal
                                                  : python::stability_of_symbol(symbol.name, {}),
                                 .side = side,
                                 .file = std::move(where.file),
                                 .line = where.line});
  derive_from_occurrences(finding);
  return {&finding, &finding.occurrences.front()};
}

std::optional<Reach> Extras::removal(const Symbol& gone, const Symbol& owner) {
  const auto lock = lock_library();
  const python::Held space = owner.record().space;
  if (!space || owner.surface->api().may_hide(gone.name)) return std::nullopt;
  // Only a reader that sees private names on one side sees them on the other.
  const bool is_read_alike = gone.owner->space && gone.owner->space->known == space->known;
  if ((!is_read_alike && last_part(gone.name).starts_with('_')) ||
      !python::builtin_supplier(*space, gone.member()).empty())
    return std::nullopt;
  const bool may_be_inherited = has_unseen_base(owner, *space);
  if (may_be_inherited && gone.facts().overrides) return std::nullopt;
  const auto [entry, is_new] = answers_.try_emplace({Question::kRemoval, &gone, &owner});
  if (is_new) {
    const python::Traits& traits = space->traits();
    const bool may_remain = traits.open || may_be_inherited || owner.find("__getattr__") != nullptr ||
                            (traits.open_state && python::is_instance_state(gone.member()));
    Edit edit{
        .rule = python_rule([&](const RuleInfo& rule) { return rule.is(gone.subject, Event::kRemoved); }),
        .severity = may_remain ? Severity::kRisky : Severity::kBreaking,
        .deprecation = gone.facts().deprecated};
    entry->second.push_back(add(std::move(edit), gone, Side::kBefore));
  }
  return entry->second.front();
}

const std::vector<Reach>& Extras::between(const Symbol& before, const Symbol& after) {
  const auto lock = lock_library();
  const auto [entry, is_new] = answers_.try_emplace({Question::kBetween, &before, &after});
  if (!is_new || before.signature.empty() || after.signature.empty() || before.signature == after.signature)
    return entry->second;
  const auto callable = [](const Symbol& symbol) {
    return python::Callable{symbol.surface->api(), symbol.owner->space, *symbol.placed};
  };
  for (Change& change : python::compare_callables(before.name, callable(before), callable(after))) {
    if (change.edit.severity >= Severity::kRisky)
      entry->second.push_back(add(std::move(change.edit), before, Side::kBefore));
  }
  return entry->second;
}

Reach Extras::deprecation(const Symbol& symbol) {
  const auto lock = lock_library();
  std::vector<Reach>& answer = answers_[{Question::kDeprecation, &symbol, nullptr}];
  if (answer.empty()) {
    answer.push_back(add({.rule = python_rule([](const RuleInfo& rule) {
                            return rule.is(Subject::kSymbol, Event::kDeprecated);
                          }),
                          .severity = Severity::kCompatible,
                          .after = symbol.facts().deprecated,
                          .wording = "{symbol} is deprecated"},
                         symbol, Side::kAfter));
  }
  return answer.front();
}

Reach Extras::other_arguments(const Symbol& before, const Symbol& after) {
  const auto lock = lock_library();
  std::vector<Reach>& answer = answers_[{Question::kOtherArguments, &before, &after}];
  if (answer.empty()) {
    answer.push_back(
        add({.rule = python_rule([](const RuleInfo& rule) { return rule.kind == "signature.rewritten"; }),
             .wording = "{symbol} may no longer take all the arguments that it took",
             .signature_after = after.signature},
            after, Side::kAfter));
  }
  return answer.front();
}

}  // namespace gitapi::impact
