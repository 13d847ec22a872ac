#include "python/compare/types/subtyping.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"
#include "python/compare/types/standard_types.h"

namespace gitapi::python::compare {
namespace {

// Invariant arguments are compared both ways, which doubles the work at each depth. Past this, types differ.
constexpr std::size_t kMostSteps = 200'000;

bool is_unknown(const Type& type) {
  return type.kind == Type::Kind::kAny || type.kind == Type::Kind::kOpaque ||
         type.kind == Type::Kind::kVariable ||
         (type.name == "typing.Unpack" && type.arguments.size() == 1 &&
          type.arguments[0]->kind == Type::Kind::kVariable);
}

bool is_named(const Type& type, std::string_view name) {
  return type.kind == Type::Kind::kClass && type.name == name;
}

SharedType class_of_literal(const Type& literal) {
  if (!literal.arguments.empty()) return literal.arguments[0];
  const std::string& value = literal.name;
  const bool is_text = value.ends_with('\'') || value.ends_with('"');
  return make_type(Type::Kind::kClass, value == "True" || value == "False" ? "bool"
                                       : !is_text                          ? "int"
                                       : value.starts_with('b')            ? "bytes"
                                                                           : "str");
}

std::size_t hash_of(const Type& type, bool& has_variable) {
  has_variable |= type.kind == Type::Kind::kVariable;
  std::size_t hash = std::hash<std::string>()(type.name);
  for (const SharedType& argument : type.arguments) hash = hash * 31 + hash_of(*argument, has_variable);
  return hash;
}

// Its arguments then have no fixed places.
bool has_unpacked(const Type& type) {
  return std::ranges::any_of(type.arguments,
                             [](const SharedType& item) { return is_named(*item, "typing.Unpack"); });
}

bool has_any_length(const Type& tuple) {
  return tuple.arguments.empty() || tuple.arguments.back()->kind == Type::Kind::kEllipsis;
}

}  // namespace

std::vector<SharedType> alternatives_of(const SharedType& type) {
  return type->kind == Type::Kind::kUnion ? type->arguments : std::vector{type};
}

Subtyping::Sided Subtyping::Sided::argument(std::size_t at) const {
  static const Type kAny;
  return {at < type.arguments.size() ? *type.arguments[at] : kAny, side};
}

Fit Subtyping::compare(const SharedType& before, const SharedType& after) {
  if (before == nullptr || after == nullptr || is_equal(before, after)) return {};
  // What a variable means depends on the symbol.
  bool has_variable = false;
  const std::size_t hash = hash_of(*before, has_variable) * 31 + hash_of(*after, has_variable);
  if (has_variable)
    return compare_both_ways(as_inherited(before, Side::kBefore), as_inherited(after, Side::kAfter));
  for (auto [known, last] = memo_.types.equal_range(hash); known != last; ++known) {
    if (is_equal(known->second.before, before) && is_equal(known->second.after, after))
      return known->second.fit;
  }
  const Fit fit = compare_both_ways(before, after);
  memo_.types.emplace(hash, FitMemo::Compared{before, after, fit});
  return fit;
}

Fit Subtyping::compare_literals(const SharedType& before, const SharedType& after) {
  if (before == nullptr || after == nullptr || is_equal(before, after)) return {};
  place_ = Place::kLiteral;
  const Fit fit = compare_both_ways(as_inherited(before, Side::kBefore), as_inherited(after, Side::kAfter));
  place_ = Place::kPlain;
  return fit;
}

Fit Subtyping::compare_both_ways(const SharedType& before, const SharedType& after) {
  const Sided was{*before, Side::kBefore};
  const Sided now{*after, Side::kAfter};
  steps_ = 0;
  return {fits(was, now), fits(now, was)};
}

bool Subtyping::fits(const Sided& from, const Sided& to) {
  if (from.type == to.type) return true;
  if (++steps_ > kMostSteps || depth_ > 4 * kMaxNesting) return false;
  ++depth_;
  const bool result = fits_by_kind(from, to);
  --depth_;
  return result;
}

bool Subtyping::fits_in(Place place, const Sided& from, const Sided& to) {
  const Place outer = std::exchange(place_, place);
  const bool result = fits(from, to);
  place_ = outer;
  return result;
}

bool Subtyping::fits_by_kind(const Sided& from, const Sided& to) {
  using enum Type::Kind;
  if (from.type.kind == kUnion) return union_fits(from, to);
  if (from.type.kind == kNever || is_named(to.type, "object")) return true;
  // Users choose a class's T, so nothing else is one.
  if (is_class_variable(to.type) && (!is_unknown(from.type) || is_class_variable(from.type))) return false;
  // A T stands for all within its bound, which a fixed type need not admit.
  if (const SharedType bound = bound_of(from);
      bound != nullptr && std::ranges::none_of(alternatives_of({std::shared_ptr<void>(), &to.type}),
                                               [](const SharedType& each) { return is_unknown(*each); }))
    return fits(from.part(bound), to);
  if (is_unknown(from.type) || is_unknown(to.type)) return true;
  if (to.type.kind == kUnion) return fits_union(from, to);
  switch (from.type.kind) {
    case kNew:
      return (to.type.kind == kNew && last_part(from.type.name) == last_part(to.type.name)) ||
             fits(from.argument(0), to);
    case kClass:
      return to.type.kind == kClass && class_fits(from, to);
    case kNone:
      return is_named(to.type, "collections.abc.Hashable");
    case kLiteral:
      if (to.type.kind != kLiteral) return fits(from.part(class_of_literal(from.type)), to);
      return from.type.name == to.type.name && fits(from.argument(0), to.argument(0));
    case kList:
      return to.type.kind != kList || tuple_fits(from, to);
    default:
      return false;
  }
}

// What both have is set aside, so that a T or an unresolved name among them excuses no other member.
bool Subtyping::union_fits(const Sided& from, const Sided& to) {
  std::unordered_multimap<std::string_view, const Type*> targets;
  if (to.type.kind != Type::Kind::kUnion) targets.emplace(to.type.name, &to.type);
  if (to.type.kind == Type::Kind::kUnion) {
    for (const SharedType& target : to.type.arguments) targets.emplace(target->name, target.get());
  }
  std::vector<const Type*> others;
  bool has_unknown = false;
  for (const SharedType& member : from.type.arguments) {
    const auto [first, last] = targets.equal_range(member->name);
    const bool is_shared =
        std::any_of(first, last, [&](const auto& entry) { return *entry.second == *member; });
    if (!is_shared) others.push_back(member.get());
    has_unknown |= is_unknown(*member) && member->kind != Type::Kind::kAny;
  }
  Type rest{Type::Kind::kUnion, {}, alternatives_of({std::shared_ptr<void>(), &to.type})};
  if (has_unknown) {
    std::erase_if(rest.arguments, [&](const SharedType& type) {
      const auto is_same = [&](const SharedType& member) { return *member == *type; };
      return type->kind == Type::Kind::kVariable ||
             (type->kind == Type::Kind::kOpaque && std::ranges::any_of(from.type.arguments, is_same));
    });
  }
  return std::ranges::all_of(others, [&](const Type* member) {
    return fits({*member, from.side}, {is_unknown(*member) ? to.type : rest, to.side});
  });
}

bool Subtyping::fits_union(const Sided& from, const Sided& to) {
  // Its namesake is by far the likeliest to take it.
  for (const bool namesakes : {true, false}) {
    const auto takes = [&](const SharedType& member) {
      return (member->name == from.type.name) == namesakes && fits(from, to.part(member));
    };
    if (std::ranges::any_of(to.type.arguments, takes)) return true;
  }
  // Some types are unions in disguise.
  std::vector<SharedType> cases;
  if (is_named(from.type, "bool"))
    cases = {make_type(Type::Kind::kLiteral, "True"), make_type(Type::Kind::kLiteral, "False")};
  if (is_named(from.type, "type") && from.argument(0).type.kind == Type::Kind::kUnion) {
    for (const SharedType& each : from.argument(0).type.arguments)
      cases.push_back(make_type(Type::Kind::kClass, "type", {each}));
  }
  return !cases.empty() && fits(from.part(union_of(cases)), to);
}

// Null for all but a type parameter of the function itself, or one that its class has on both sides.
SharedType Subtyping::bound_of(const Sided& variable) const {
  const Symbol& symbol = *symbols_[variable.side == Side::kAfter];
  if (variable.type.kind != Type::Kind::kVariable || symbol.member == nullptr) return nullptr;
  for (const TypeParameter& parameter : is_class_variable(variable.type)
                                            ? symbol.parent->traits().type_parameters
                                            : symbol.member->typing().call.type_parameters) {
    if (parameter.name == variable.type.name && !parameter.is_variadic)
      return parameter.bound != nullptr ? parameter.bound : named_type("object");
  }
  return nullptr;
}

// Any other variable may have a new name, or stand for what was fixed before the class became generic.
bool Subtyping::is_class_variable(const Type& type) const {
  return type.kind == Type::Kind::kVariable && std::ranges::all_of(symbols_, [&](const Symbol* symbol) {
           return symbol->parent != nullptr && std::ranges::count(symbol->parent->traits().type_parameters,
                                                                  type.name, &TypeParameter::name) > 0;
         });
}

bool Subtyping::arguments_fit(const Sided& from, const Sided& to) {
  using enum TypeParameter::Variance;
  if (to.type.name == "tuple") return tuple_fits(from, to);
  if (to.type.name == "collections.abc.Callable") return callable_fits(from, to);
  if (has_unpacked(from.type) != has_unpacked(to.type)) return true;
  const std::size_t count = std::min(from.type.arguments.size(), to.type.arguments.size());
  const bool is_display = place_ == Place::kLiteral &&
                          (to.type.name == "list" || to.type.name == "dict" || to.type.name == "set");
  const Namespace* own = count > 0 ? class_of(to) : nullptr;
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_declared = own != nullptr && i < own->traits().type_parameters.size();
    const TypeParameter::Variance variance = is_declared ? variance_in(*own, own->traits().type_parameters[i])
                                                         : standard_variance(to.type.name, i);
    const bool is_exact = variance == kInvariant && !is_display;
    const Place place = is_exact || place_ == Place::kInvariant ? Place::kInvariant
                        : is_display                            ? Place::kLiteral
                                                                : Place::kPlain;
    if (variance != kContravariant && !fits_in(place, from.argument(i), to.argument(i))) return false;
    if ((variance == kContravariant || is_exact) && !fits_in(place, to.argument(i), from.argument(i)))
      return false;
  }
  return true;
}

bool Subtyping::tuple_fits(const Sided& from, const Sided& to) {
  if (has_any_length(to.type)) {
    return std::ranges::all_of(from.type.arguments, [&](const SharedType& item) {
      return item->kind == Type::Kind::kEllipsis || fits(from.part(item), to.argument(0));
    });
  }
  if (has_any_length(from.type)) return from.argument(0).type.kind == Type::Kind::kAny;
  if (has_unpacked(from.type) || has_unpacked(to.type)) return true;
  return std::ranges::equal(
      from.type.arguments, to.type.arguments,
      [&](const SharedType& a, const SharedType& b) { return fits(from.part(a), to.part(b)); });
}

bool Subtyping::callable_fits(const Sided& from, const Sided& to) {
  const Place place = place_ == Place::kLiteral ? Place::kPlain : place_;
  if (!fits_in(place, from.argument(1), to.argument(1))) return false;
  const Sided takes = from.argument(0);
  const Sided given = to.argument(0);
  if (takes.type.kind != Type::Kind::kList || given.type.kind != Type::Kind::kList) return true;
  return takes.type.arguments.size() == given.type.arguments.size() && fits_in(place, given, takes);
}

}  // namespace gitapi::python::compare
