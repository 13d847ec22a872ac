#include <fmt/format.h>

#include <map>
#include <unordered_map>

#include "formats/python/language/builtins.h"
#include "formats/python/language/operators.h"
#include "formats/python/rules/rules.h"

namespace gitapi::formats::python {

std::vector<Diagnostic> find_stale_subclasses(const std::vector<Pair>& pairs, const GoldenSurface& surface) {
  std::unordered_map<std::string_view, std::map<std::string_view, const Symbol*>> gained;
  for (const Pair& pair : pairs) {
    if (pair.before || !pair.after->in_class() || pair.after->parent->body != Golden::Body::kClass) continue;
    if (pair.after->is_recorded()) continue;  // `record --check` tells, and does not guess
    // A generator lists these in some classes and not in others.
    const Member& member = *pair.after->member;
    if (is_special_name(member.name) || !builtin_supplier(*pair.after->parent, member).empty()) continue;
    gained[pair.after->parent->implementation()].emplace(pair.after->member->name, &*pair.after);
  }
  if (gained.empty()) return {};

  struct Stale {
    Diagnostic first;
    int others = 0;
  };
  std::map<std::string_view, Stale> by_member;
  for (const LoadedGolden& file : surface.after.folder->classes()) {
    const Golden& subclass = file.content->golden;
    std::map<std::string_view, const Symbol*> missing;
    for (std::size_t i = 1; i < subclass.lineage.size(); ++i) {
      const auto base = gained.find(subclass.lineage[i]);
      if (base == gained.end()) continue;
      for (const auto& [name, symbol] : base->second) {
        if (subclass.find(name) == nullptr) missing[name] = symbol;
      }
    }
    for (const auto& [name, symbol] : missing) {
      const auto [stale, first] = by_member.try_emplace(symbol->name);
      stale->second.others += first ? 0 : 1;
      if (!first) continue;
      stale->second.first = {
          Diagnostic::Level::kWarning, surface.after.folder->path_of(file.name), subclass.line, Side::kAfter,
          fmt::format("{} is new, but the golden of its subclass {} lacks it", symbol->name, subclass.path)};
    }
  }

  std::vector<Diagnostic> warnings;
  for (auto& [name, stale] : by_member) {
    if (stale.others > 0) stale.first.message += fmt::format(", as do {} more", stale.others);
    stale.first.message += "; regenerate the goldens, or the API test will fail";
    warnings.push_back(std::move(stale.first));
  }
  return warnings;
}

}  // namespace gitapi::formats::python
