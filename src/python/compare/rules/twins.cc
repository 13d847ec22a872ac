#include "python/compare/rules/twins.h"

#include <fmt/format.h>

#include <unordered_map>
#include <vector>

#include "gitapi/model/disjoint_sets.h"
#include "gitapi/model/text.h"

namespace gitapi::python::compare {

namespace {

// With that of its class, and without its module.
std::string_view own_name(std::string_view symbol) {
  return symbol.substr(parent_of(parent_of(symbol)).size());
}

}  // namespace

std::string twin_name(std::string_view name) {
  std::string_view word = last_part(name);
  if (word.ends_with("Param")) word.remove_suffix(std::string_view("Param").size());
  return replaced(replaced(word, "Async", ""), "Sync", "");
}

void group_twins(std::span<Change> changes) {
  DisjointSets sets(changes.size());
  std::unordered_map<std::string, std::size_t> firsts;
  std::vector<std::size_t> twins;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const Change& change = changes[i];
    if (!change.kinship.group.empty())
      sets.unite(i, firsts.try_emplace(change.kinship.group, i).first->second);
    if (change.edit.severity != Severity::kRisky) continue;
    const std::string& symbol = change.place.symbol;
    const std::string key = fmt::format("{} {} {} {}", change.edit.kind(), twin_name(parent_of(symbol)),
                                        twin_name(symbol), change.edit.param);
    const std::size_t first = firsts.try_emplace(key, i).first->second;
    if (own_name(changes[first].place.symbol) == own_name(symbol)) continue;
    sets.unite(i, first);
    twins.push_back(i);
  }
  std::vector<bool> has_twins(changes.size());
  for (const std::size_t twin : twins) has_twins[sets.find(twin)] = true;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const std::size_t root = sets.find(i);
    if (has_twins[root])
      changes[i].kinship.group = fmt::format("twins {} {}", changes[root].place.surface, root);
  }
}

}  // namespace gitapi::python::compare
