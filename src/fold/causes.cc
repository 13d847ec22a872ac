#include "fold/causes.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "gitapi/model/disjoint_sets.h"
#include "gitapi/model/names.h"
#include "gitapi/model/text.h"

namespace gitapi::fold {
namespace {

// The first change seen under each key.
using Firsts = std::unordered_map<std::string_view, std::size_t>;

void unite_by(Firsts& firsts, std::string_view key, std::size_t item, DisjointSets& sets) {
  sets.unite(item, firsts.try_emplace(key, item).first->second);
}

std::span<const std::string> lineage_of(const Change& change) {
  return change.kinship.lineage != nullptr ? std::span(*change.kinship.lineage)
                                           : std::span<const std::string>();
}

// A plain function in modules that stand side by side, as load_data() is in one for each data set.
bool are_parallel(const std::set<std::string_view>& names, const Edit& edit) {
  const std::string_view above = parent_of(parent_of(*names.begin()));
  return !edit.signature().empty() && edit.signature().params().size() < 2 && !above.empty() &&
         std::ranges::all_of(names,
                             [&](std::string_view name) { return parent_of(parent_of(name)) == above; });
}

void unite_aliases(std::span<Change* const> changes, DisjointSets& sets) {
  std::unordered_map<std::string_view, std::vector<std::size_t>> by_key;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (!changes[i]->kinship.alias_key.empty()) by_key[changes[i]->kinship.alias_key].push_back(i);
  }
  // sparse.add is also sparse_add. A function's key starts with its name.
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const std::string_view module = last_part(parent_of(changes[i]->place.symbol));
    const auto flat = by_key.find(std::string(module) + "_" + changes[i]->kinship.alias_key);
    if (flat != by_key.end()) sets.unite(i, flat->second[0]);
  }
  const Subject subject = changes[0]->edit.rule->subject;
  for (const auto& [key, items] : by_key) {
    // Functions that only share a convention may change together, but each comes and goes for its own reason.
    if (subject == Subject::kFunction || subject == Subject::kAttribute) {
      std::set<std::string_view> names;
      for (const std::size_t item : items) names.insert(changes[item]->place.symbol);
      if (names.size() > kMostAliases || are_parallel(names, changes[items[0]]->edit)) continue;
    }
    for (const std::size_t item : items) sets.unite(item, items[0]);
  }
}

// Returns the changes that no changed base explains.
std::vector<std::size_t> unite_heirs(std::span<Change* const> changes, DisjointSets& sets) {
  Firsts by_class;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (!lineage_of(*changes[i]).empty()) unite_by(by_class, lineage_of(*changes[i])[0], i, sets);
  }
  std::vector<std::size_t> roots;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const auto lineage = lineage_of(*changes[i]);
    bool inherited = false;
    for (std::size_t depth = 1; depth < lineage.size(); ++depth) {
      const auto base = by_class.find(lineage[depth]);
      if (base == by_class.end()) continue;
      sets.unite(i, base->second);
      inherited = true;
    }
    if (!inherited && !lineage.empty()) roots.push_back(i);
  }
  return roots;
}

// A private base has no record to show its change, which is then seen only in its subclasses.
void unite_by_private_bases(std::span<Change* const> changes, const std::vector<std::size_t>& roots,
                            DisjointSets& sets) {
  if (std::ranges::all_of(roots, [&](std::size_t root) { return sets.find(root) == sets.find(roots[0]); }))
    return;
  std::unordered_map<std::string, std::size_t> by_base;
  for (const std::size_t root : roots) {
    const Edit& edit = changes[root]->edit;
    const auto* is_private = changes[root]->kinship.is_private_base;
    if (is_private == nullptr) continue;
    for (const std::string& base : lineage_of(*changes[root]).subspan(1)) {
      // The base that was added is not the one that gained it.
      if (base == edit.after || !(*is_private)(base)) break;
      sets.unite(root, by_base.try_emplace(base + edit.signature_after.text(), root).first->second);
    }
  }
}

}  // namespace

std::vector<std::vector<Change*>> split_by_cause(std::span<Change* const> changes) {
  if (changes.size() == 1 || !changes[0]->kinship.cause.empty())
    return {std::vector(changes.begin(), changes.end())};
  DisjointSets sets(changes.size());
  Firsts by_symbol;
  for (std::size_t i = 0; i < changes.size(); ++i) unite_by(by_symbol, changes[i]->place.symbol, i, sets);
  unite_aliases(changes, sets);
  unite_by_private_bases(changes, unite_heirs(changes, sets), sets);

  std::vector<std::vector<Change*>> causes(changes.size());
  for (std::size_t i = 0; i < changes.size(); ++i) causes[sets.find(i)].push_back(changes[i]);
  std::erase_if(causes, [](const std::vector<Change*>& cause) { return cause.empty(); });
  return causes;
}

}  // namespace gitapi::fold
