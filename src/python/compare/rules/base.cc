#include <algorithm>
#include <array>
#include <unordered_set>

#include "gitapi/model/text.h"
#include "gitapi/python/api/builtins.h"
#include "gitapi/python/api/type_names.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

using enum Severity;
using Bases = std::vector<std::string_view>;

// These say how a class is implemented, not what it is.
bool is_scaffolding(std::string_view base) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"object", "abc.ABC", "typing.Generic", "typing.Protocol", "typing_extensions.Protocol",
       "pybind11_builtins.pybind11_object", "pybind11_object", "enum.ReprEnum", "enum ReprEnum"});
  return std::ranges::count(kNames, base) > 0;
}

// From Python or another library, whose goldens are not here.
bool is_foreign(std::string_view base, const Namespace& space) {
  return package_of(base) != package_of(space.implementation()) && package_of(base) != package_of(space.path);
}

bool comes_through_shared_base(const Namespace& space, const std::string& base,
                               const std::unordered_set<std::string_view>& shared) {
  const std::vector<std::string>& indirect = space.traits().indirect_bases;
  const auto is_kept = [&](const std::string& each) {
    return !is_foreign(each, space) || shared.contains(each) || std::ranges::count(indirect, each) > 0;
  };
  return std::ranges::count(indirect, base) > 0 && std::ranges::all_of(space.lineage, is_kept);
}

// A name that passes to a subclass of its old class, or to a base, has not gained or lost that class. So the
// other side's own class counts among its bases.
Bases bases_only_of(const Namespace& space, const Namespace& other) {
  const std::unordered_set<std::string_view> shared(other.lineage.begin(), other.lineage.end());
  Bases bases;
  for (std::size_t i = 1; i < space.lineage.size(); ++i) {
    const std::string& base = space.lineage[i];
    if (shared.contains(base) || is_scaffolding(base)) continue;
    // What another library's class extends is that library's business.
    if (comes_through_shared_base(space, base, shared)) continue;
    if (!is_builtin_instance(other, base)) bases.push_back(base);
  }
  return bases;
}

// Tells a base that has only changed its private name from one that has given way to another class.
class BaseMatcher {
 public:
  BaseMatcher(const Namespace& before, const Namespace& after, PublicClasses& classes)
      : before_(before),
        after_(after),
        classes_(classes),
        old_prefix_(before.implementation()),
        new_prefix_(after.implementation()) {
    while (!old_prefix_.empty() && last_part(old_prefix_) == last_part(new_prefix_)) {
      old_prefix_ = parent_of(old_prefix_);
      new_prefix_ = parent_of(new_prefix_);
    }
  }

  bool was_public(std::string_view base) const {
    return classes_.exports(Side::kBefore, base) ||
           (is_foreign(base, before_) && !short_type_name(base).starts_with('_'));
  }

  bool has_moved(std::string_view old_base, std::string_view base) const {
    if (classes_.successors(old_base).contains(base)) return true;
    if (last_part(old_base) != last_part(base) || is_builtin(old_base)) return false;
    if (moved_with_class(old_base, base)) return !classes_.exports(Side::kBefore, base);
    if (!was_public(old_base)) return true;
    const bool left_with_class = package_of(old_base) == package_of(before_.implementation()) &&
                                 package_of(base) == package_of(after_.implementation());
    return has_lost_its_names(old_base) && (left_with_class || in_same_library(old_base, base));
  }

  bool is_renamed(std::string_view old_base, std::string_view base) const {
    if (!was_public(old_base)) return !is_foreign(base, after_) && !classes_.exports(Side::kAfter, base);
    return !is_foreign(old_base, before_) && has_lost_its_names(old_base) &&
           classes_.exports(Side::kAfter, base) && !classes_.exports(Side::kBefore, base);
  }

 private:
  // The whole lineage has changed one prefix, even if the base's own golden was not regenerated.
  bool moved_with_class(std::string_view old_base, std::string_view base) const {
    const auto below = [](std::string_view name, std::string_view prefix) {
      if (prefix.empty()) return name;
      return is_within(parent_of(name), prefix) ? name.substr(prefix.size() + 1) : std::string_view();
    };
    const std::string_view rest = below(old_base, old_prefix_);
    return !is_foreign(old_base, before_) && !rest.empty() && rest == below(base, new_prefix_);
  }

  // No name still leads to it, or to a class that has taken its place. Names that went are reported.
  bool has_lost_its_names(std::string_view base) const {
    return classes_.successors(base).empty() && !classes_.exports(Side::kAfter, base);
  }

  const Namespace& before_;
  const Namespace& after_;
  PublicClasses& classes_;
  std::string_view old_prefix_;
  std::string_view new_prefix_;
};

template <typename Same>
void cancel(Bases& lost, Bases& gained, const Same& same) {
  // Both lists are in the order of inheritance, so a partner is near. Beyond that, a loss is reported.
  constexpr std::ptrdiff_t kReach = 64;
  std::ranges::reverse(gained);
  std::erase_if(lost, [&](std::string_view old_base) {
    const auto end = gained.rbegin() + std::min(kReach, std::ssize(gained));
    const auto found =
        std::find_if(gained.rbegin(), end, [&](std::string_view base) { return same(old_base, base); });
    if (found == end) return false;
    gained.erase(std::next(found).base());
    return true;
  });
  std::ranges::reverse(gained);
}

Change& add(SymbolSink& sink, const RuleInfo& rule) {
  Change& change = sink.add(rule);
  change.kinship = {.lineage = &sink.pair().after->own->lineage,
                    .is_private_base = &sink.context().is_private_base};
  return change;
}

}  // namespace

Kinds base_kinds() { return {&kBaseAdded, &kBaseRemoved}; }

void judge_bases(SymbolSink& sink) {
  const Namespace* before = sink.pair().before->own.space;
  const Namespace* after = sink.pair().after->own.space;
  if (before == nullptr || after == nullptr || before->lineage == after->lineage) return;
  if (before->body != Namespace::Body::kClass || after->body != Namespace::Body::kClass) return;

  PublicClasses& classes = sink.context().classes;
  const BaseMatcher matcher(*before, *after, classes);
  Bases lost = bases_only_of(*before, *after);
  Bases gained = bases_only_of(*after, *before);
  cancel(lost, gained, [&](std::string_view a, std::string_view b) { return matcher.has_moved(a, b); });
  cancel(lost, gained, [&](std::string_view a, std::string_view b) { return matcher.is_renamed(a, b); });

  const bool gains_unknown_base =
      after->traits().unknown_base && !after->known.inherited &&
      (!before->traits().unknown_base || std::ranges::any_of(gained, [&](std::string_view base) {
        return is_foreign(base, *after) && !is_builtin(base);
      }));
  for (const std::string_view base : gained) add(sink, kBaseAdded).edit.after = base;
  for (const std::string_view base : lost) {
    const bool breaks = matcher.was_public(base);
    Change& change = add(sink, kBaseRemoved);
    change.edit.before = base;
    if (!breaks) set_effect(change, kCompatible, "that base is private");
    if (breaks && gains_unknown_base && is_foreign(base, *before))
      set_effect(change, kRisky, "its new base cannot be seen, and may extend that one");
    // Only code that names the base breaks.
    if (const std::optional<Stability> stability = classes.stability(Side::kBefore, base))
      change.place.stability = std::min(change.place.stability, *stability);
  }
}

}  // namespace gitapi::python::compare
