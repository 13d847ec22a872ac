#include "formats/ops/rules/endpoint_moves.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <string>
#include <tuple>

namespace gitapi::formats::ops {
namespace {

void forget_new_names_of_removed_ops(Judgement& judgement) {
  std::set<std::string> removed;
  for (const Change& change : judgement.changes) {
    if (change.edit.rule->is(Subject::kDefinition, Event::kRemoved)) removed.insert(change.place.symbol);
  }
  for (const Change& change : judgement.changes) {
    if (change.edit.rule->is(Subject::kDefinition, Event::kAdded)) removed.erase(change.place.symbol);
  }
  if (removed.empty()) return;
  for (Change& change : judgement.changes) {
    if (change.edit.rule->subject != Subject::kBinding || !removed.contains(change.place.symbol)) continue;
    change.edit.replacement.clear();
    judgement.material.insert(change.place.file);
  }
  std::erase_if(judgement.changes, [&](const Change& change) {
    return change.edit.rule->is(Subject::kBinding, Event::kAdded) && removed.contains(change.place.symbol);
  });
}

}  // namespace

void relate_endpoints(Judgement& judgement) {
  forget_new_names_of_removed_ops(judgement);
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, Change*> additions;
  for (Change& change : judgement.changes) {
    if (change.edit.rule->is(Subject::kBinding, Event::kAdded) && change.edit.after)
      additions[{change.place.symbol, change.place.surface, *change.edit.after}] = &change;
  }
  for (Change& change : judgement.changes) {
    if (!change.edit.rule->is(Subject::kBinding, Event::kRemoved) || change.edit.replacement.empty())
      continue;
    const std::string& name = change.edit.replacement.front();
    const auto addition = additions.find({change.place.symbol, change.place.surface, name});
    if (addition == additions.end()) continue;
    change.edit.wording = "op {symbol}: endpoint {before} moved to {replacement}";
    if (change.kinship.group.empty())
      change.kinship.group = fmt::format("move of {} to {}", change.place.symbol, name);
    if (Kinship& added = addition->second->kinship; added.group.empty()) added.group = change.kinship.group;
  }
}

}  // namespace gitapi::formats::ops
