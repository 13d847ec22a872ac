#include "python/compare/renames/stand_ins.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "gitapi/match/words.h"
#include "gitapi/model/text.h"
#include "gitapi/python/api/stability.h"
#include "python/compare/renames/symbol_candidates.h"

namespace gitapi::python::compare {
namespace {

// Where it is known which names are one object, nothing is guessed.
bool wants_stand_in(const Symbol& symbol) {
  return symbol.kind() == Member::Kind::kCallable && !symbol.in_class() && !symbol.known().identity &&
         symbol.member->signature && !is_raw_op(symbol.name);
}

// matrix_solve and solve, or matrix_inverse and inv.
bool is_shortening(std::string_view old_name, std::string_view name) {
  const match::Name shorter(name);
  const match::Name longer(old_name);
  if (match::compare_names(longer, shorter).likeness >= match::Likeness::kWordsAdded) return true;
  const std::string_view last_word = last_part(old_name, '_');
  return name.size() >= 3 && last_word != old_name && last_word.starts_with(name);
}

}  // namespace

StandIns::StandIns(PythonApi& after, const std::vector<const Symbol*>& gone) : after_(after) {
  for (const Symbol* symbol : gone) {
    if (wants_stand_in(*symbol)) by_parameters_[hash_of_names(*symbol->member->signature)];
  }
  if (by_parameters_.empty()) return;
  for (const Held& held : after.modules()) {
    const Namespace& module = *held;
    if (is_private_name(module.path) || is_raw_op(module.path + ".")) continue;
    for (const PlacedMember& placed : module.members) {
      if (!placed.member->signature) continue;
      const auto wanted = by_parameters_.find(hash_of_names(*placed.member->signature));
      if (wanted != by_parameters_.end()) wanted->second.push_back({&module, placed.member.get()});
    }
  }
}

// grid_reorder became grid.reorder, perhaps with other parameters.
std::string StandIns::nested_form_of(const Symbol& symbol) const {
  const std::string_view name = last_part(symbol.name);
  const std::size_t cut = name.find('_', 1);
  if (cut == std::string_view::npos) return {};
  for (const char* ending : {"", "s"}) {
    const std::string path = fmt::format("{}.{}{}", parent_of(symbol.name), name.substr(0, cut), ending);
    const Held module = after_.find_public(path);
    const PlacedMember* placed = module ? module->find(name.substr(cut + 1)) : nullptr;
    if (placed != nullptr && placed->member->kind == Member::Kind::kCallable)
      return path + "." + placed->member->name;
  }
  return {};
}

std::string StandIns::by_rare_signature(const Symbol& symbol) const {
  constexpr std::size_t kMostSharers = 3;
  constexpr std::size_t kTellingAlone = 4;
  const std::vector<Function>& functions = by_parameters_.at(hash_of_names(*symbol.member->signature));
  const std::size_t telling = count_telling(*symbol.member->signature);
  if (telling == 0 || functions.size() > kMostSharers * kMostAliases) return {};
  std::map<std::string_view, std::string> plainest;  // of each function's names
  for (const auto& [module, member] : functions) {
    std::string name = module->path + "." + member->name;
    std::string& known = plainest[member->name];
    if (known.empty() || is_plainer_name(name, known)) known = std::move(name);
  }
  if (plainest.size() > kMostSharers) return {};
  const std::string_view old_name = last_part(symbol.name);
  if (plainest.size() == 1 && telling >= kTellingAlone) {
    // A neighbour with the same parameters is a sibling, as avg_pool is of max_pool.
    const auto& [last, name] = *plainest.begin();
    if (last != old_name && parent_of(name) != parent_of(symbol.name) &&
        match::compare_names(match::Name(old_name), match::Name(last)).likeness != match::Likeness::kOpposite)
      return name;
  }
  std::erase_if(plainest, [&](const auto& entry) {
    // A neighbour with a longer name is a variant, as mean_tensor is of mean.
    const bool is_variant =
        parent_of(entry.second) == parent_of(symbol.name) && entry.first.size() > old_name.size();
    return entry.first == old_name || is_variant || !is_shortening(old_name, entry.first);
  });
  return plainest.size() == 1 ? plainest.begin()->second : std::string();
}

// The class may have moved to another private module, which hides that the two were aliases.
std::string StandIns::own_name_of_class(const Symbol& symbol) const {
  std::string name = fmt::format("{}.{}", parent_of(symbol.name), last_part(symbol.own->implementation()));
  const Held held = after_.find_public(name);
  const bool is_there =
      name != symbol.name && held && !held->unlisted && last_part(held->implementation()) == last_part(name);
  return is_there ? name : std::string();
}

std::string StandIns::of(const Symbol& symbol) const {
  if (symbol.own && !symbol.own->lineage.empty() && !symbol.known().identity)
    return own_name_of_class(symbol);
  if (!wants_stand_in(symbol)) return {};
  const std::string nested = nested_form_of(symbol);
  return nested.empty() ? by_rare_signature(symbol) : nested;
}

}  // namespace gitapi::python::compare
