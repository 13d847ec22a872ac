#include <algorithm>

#include "gitapi/model/text.h"
#include "gitapi/python/api/builtins.h"
#include "python/compare/types/annotations.h"
#include "python/compare/types/type_kinds.h"

namespace gitapi::python::compare {
namespace {

using TypeParameters = std::vector<TypeParameter>;

// "[T: Cart, +U = ...]"
std::string parameters_text(const TypeParameters& parameters) {
  using enum TypeParameter::Variance;
  std::vector<std::string> parts;
  for (const TypeParameter& each : parameters) {
    std::string text = each.is_variadic                  ? "*"
                       : each.variance == kCovariant     ? "+"
                       : each.variance == kContravariant ? "-"
                                                         : "";
    text += each.name;
    if (each.bound != nullptr) text += ": " + to_text(*each.bound);
    parts.push_back(each.has_default ? text + " = ..." : text);
  }
  return parts.empty() ? "none" : "[" + join(parts, ", ") + "]";
}

std::size_t count_without_default(const TypeParameters& parameters) {
  return static_cast<std::size_t>(std::ranges::count_if(
      parameters, [](const TypeParameter& each) { return !each.has_default && !each.is_variadic; }));
}

bool takes_any_number(const TypeParameters& parameters) {
  return std::ranges::any_of(parameters, &TypeParameter::is_variadic);
}

Fit compare_bounds(Subtyping& subtyping, const TypeParameter& before, const TypeParameter& after) {
  const auto bound = [](const TypeParameter& each) {
    return each.bound != nullptr ? each.bound : named_type("object");
  };
  return subtyping.compare(bound(before), bound(after));
}

// Without type parameters of its own, a class may still take arguments by its bases.
bool may_be_subscripted(const Namespace& type) {
  const auto is_generic_builtin = [](const std::string& base) {
    return base == "list" || base == "dict" || base == "set" || base == "tuple" ||
           base.starts_with("collections.");
  };
  return type.traits().unknown_base || !type.traits().generic_bases.empty() ||
         type.find_reachable("__class_getitem__") != nullptr ||
         std::ranges::any_of(type.lineage, is_generic_builtin);
}

// Empty where nothing is stricter. `differs` is set where anything differs but names.
std::string_view stricter_part(Subtyping& subtyping, const TypeParameters& before,
                               const TypeParameters& after, bool& differs) {
  using enum TypeParameter::Variance;
  for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    const Fit fit = compare_bounds(subtyping, before[i], after[i]);
    if (!fit.old_fits_new) return "type arguments outside the new bound fail their checks";
    const bool is_other = before[i].variance != after[i].variance && before[i].variance != kInferred &&
                          after[i].variance != kInferred;
    if (is_other && before[i].variance != kInvariant)
      return "typed code that relies on the old variance fails its checks";
    differs |= is_other || !fit.is_same() || before[i].has_default != after[i].has_default;
  }
  return {};
}

void judge_class_parameters(SymbolSink& sink, Subtyping& subtyping, const TypeParameters& before,
                            const Namespace& type) {
  const TypeParameters& after = type.traits().type_parameters;
  bool differs = before.size() != after.size();
  const std::string_view stricter = stricter_part(subtyping, before, after, differs);
  const bool counts_fail = !before.empty() && (count_without_default(after) > count_without_default(before) ||
                                               (after.size() < before.size() && !takes_any_number(after)));
  if (!differs && !counts_fail && stricter.empty()) return;
  Change& change = sink.add(kGenericChanged);
  set_values(change, parameters_text(before), parameters_text(after));
  if (change.edit.before == change.edit.after)
    change.edit.wording = "{symbol}: a bound in {after} is now another module's class";
  if (counts_fail &&
      (sink.pair().before->own->traits().generic_in_stub || (after.empty() && may_be_subscripted(type)))) {
    set_effect(change, kRisky, "typed code that subscripts it fails its checks");
  } else if (!counts_fail) {
    set_effect(change, stricter.empty() ? kCompatible : kRisky, stricter);
  }
}

// Users cannot name a private base, so its arguments show only in its public members.
bool shows_arguments(const Type& was, const Type& now, PublicClasses& classes) {
  const Namespace* base = classes.find_any(Side::kBefore, was.name);
  if (base == nullptr || classes.exports(Side::kBefore, was.name) ||
      was.arguments.size() != now.arguments.size())
    return true;
  const TypeParameters& parameters = base->traits().type_parameters;
  for (std::size_t i = 0; i < was.arguments.size(); ++i) {
    if (!is_equal(was.arguments[i], now.arguments[i]) &&
        (i >= parameters.size() || use_of(parameters[i].name, *base).is_shown()))
      return true;
  }
  return false;
}

// Cart(Box[int]) is no Box[str], and what it inherits changes with that.
void judge_base_arguments(SymbolSink& sink, Subtyping& subtyping, const Traits& before, const Traits& after) {
  for (const SharedType& was : before.generic_bases) {
    for (const SharedType& now : after.generic_bases) {
      if (was->name != now->name || subtyping.compare(was, now).new_fits_old) continue;
      if (!shows_arguments(*was, *now, sink.context().classes)) continue;
      Change& change = sink.add(kGenericChanged);
      set_types(change, subtyping, was, now);
      change.edit.wording = to_text(*was) == to_text(*now)
                                ? "{symbol} now gives its base {after} instead of {before}"
                                : "{symbol} now extends {after} instead of {before}";
      change.edit.advice = "Check the uses of what it inherits.";
      change.kinship = {.lineage = &sink.pair().after->own->lineage,
                        .is_private_base = &sink.context().is_private_base,
                        .group = change.kinship.group};
      set_effect(change, kRisky, "typed code that takes it for the old base fails its checks");
    }
  }
}

// Nobody names those of a function, so only a bound can matter.
void judge_function_parameters(SymbolSink& sink, Subtyping& subtyping, const TypeParameters& before,
                               const TypeParameters& after) {
  const auto keeps_bound = [&](const TypeParameter& was, const TypeParameter& now) {
    return compare_bounds(subtyping, was, now).old_fits_new;
  };
  if (before.size() != after.size() || std::ranges::equal(before, after, keeps_bound)) return;
  Change& change = sink.add_to_callable(kGenericChanged);
  set_values(change, parameters_text(before), parameters_text(after));
  set_effect(change, kRisky, "typed callers that pass a value outside the new bound fail their checks");
}

}  // namespace

void judge_type_parameters(SymbolSink& sink, Subtyping& subtyping) {
  const Symbol& before = *sink.pair().before;
  const Symbol& after = *sink.pair().after;
  if (before.own && after.own) {
    judge_base_arguments(sink, subtyping, before.own->traits(), after.own->traits());
    if (before.own->traits().type_parameters != after.own->traits().type_parameters)
      judge_class_parameters(sink, subtyping, before.own->traits().type_parameters, *after.own);
  } else if (after.kind() == Member::Kind::kCallable) {
    judge_function_parameters(sink, subtyping, before.member->typing().call.type_parameters,
                              after.member->typing().call.type_parameters);
  }
}

}  // namespace gitapi::python::compare
