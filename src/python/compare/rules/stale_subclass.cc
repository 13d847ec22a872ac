#include <fmt/format.h>

#include <map>
#include <unordered_map>

#include "gitapi/python/api/builtins.h"
#include "gitapi/python/api/operators.h"
#include "python/compare/rules/rules.h"

namespace gitapi::python::compare {

std::vector<Diagnostic> find_stale_subclasses(const std::vector<Pair>& pairs, const ApiSurface& surface) {
  std::unordered_map<std::string_view, std::map<std::string_view, const Symbol*>> gained;
  for (const Pair& pair : pairs) {
    if (pair.before || !pair.after->in_class() || pair.after->parent->body != Namespace::Body::kClass)
      continue;
    if (pair.after->known().reach) continue;  // its reader lists all that is inherited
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
  for (const Held& held : surface.after.api->classes()) {
    const Namespace& subclass = *held;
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
      const Location where = surface.after.api->locate(held, nullptr);
      stale->second.first = {
          Diagnostic::Level::kWarning, where.file, where.line, Side::kAfter,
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

}  // namespace gitapi::python::compare
