// The part of Subtyping that looks classes up.
#include <algorithm>
#include <span>

#include "gitapi/model/text.h"
#include "gitapi/python/api/binding.h"
#include "gitapi/python/api/builtins.h"
#include "gitapi/python/api/operators.h"
#include "gitapi/python/api/spelling.h"
#include "python/compare/rules/subjects.h"
#include "python/compare/types/standard_types.h"
#include "python/compare/types/subtyping.h"

namespace gitapi::python::compare {
namespace {

bool is_sort(const Namespace* type, Traits::Sort sort) {
  return type != nullptr && type->traits().sort == sort;
}

bool mentions_variable(const SharedType& type, const std::string& name) {
  if (type == nullptr) return false;
  return (type->kind == Type::Kind::kVariable && type->name == name) ||
         std::ranges::any_of(type->arguments,
                             [&](const SharedType& each) { return mentions_variable(each, name); });
}

}  // namespace

VariableUse use_of(const std::string& variable, const Namespace& type) {
  VariableUse use;
  const auto note = [&](const Annotations& annotations) {
    use.is_given |= mentions_variable(annotations.result, variable);
    for (const auto& [name, each] : annotations.params) use.is_taken |= mentions_variable(each, variable);
  };
  for (const PlacedMember& placed : type.members) {
    const Member& member = *placed.member;
    if (is_constructor_name(member.name)) continue;
    const bool is_held = mentions_variable(member.typing().value, variable);
    use.is_given |= is_held;
    use.is_taken |= is_held && !member.facts().read_only;
    note(member.typing().call);
    for (const Overload& overload : member.typing().overloads) note(overload.annotations);
  }
  return use;
}

TypeParameter::Variance variance_in(const Namespace& type, const TypeParameter& parameter) {
  using enum TypeParameter::Variance;
  if (parameter.variance != kInferred) return parameter.variance;
  const VariableUse use = use_of(parameter.name, type);
  return !use.is_taken ? kCovariant : use.is_given ? kInvariant : kContravariant;
}

// Callers go on with the new version, so a class that it still has is taken as it is there.
const Namespace* Subtyping::class_of(const Sided& type) {
  if (const Namespace* now = classes_.find_any(Side::kAfter, type.type.name)) return now;
  return type.side == Side::kBefore ? classes_.find_any(Side::kBefore, type.type.name) : nullptr;
}

SharedType Subtyping::as_inherited(const SharedType& type, Side side) {
  const Symbol& symbol = *symbols_[side == Side::kAfter];
  if (!symbol.in_class() || symbol.member == nullptr) return type;
  const std::string_view definer = parent_of(symbol.member->facts().origin);
  const std::vector<std::string>& lineage = symbol.parent->lineage;
  if (definer == symbol.parent->implementation() || std::ranges::count(lineage, definer) == 0) return type;
  std::vector<SharedType> uses = symbol.parent->traits().generic_bases;
  for (const std::string& name : std::span(lineage).subspan(1)) {
    const Namespace* base = classes_.find_any(side, name);
    if (base == nullptr) continue;
    const auto use = std::ranges::find(uses, name, &Type::name);
    const TypeValues values = values_for(base->traits().type_parameters, use != uses.end() ? **use : Type());
    if (name == definer) return substituted(type, values);
    for (const SharedType& each : base->traits().generic_bases) {
      if (uses.emplace_back(unless_too_large(substituted(each, values))) == nullptr) return type;
    }
  }
  return type;
}

bool Subtyping::is_same_class(const Sided& a, const Sided& b) {
  if (a.type.name == b.type.name) return true;
  if (a.side == b.side) return false;
  return a.side == Side::kBefore ? classes_.has_become(a.type.name, b.type.name)
                                 : classes_.has_become(b.type.name, a.type.name);
}

std::vector<SharedType> Subtyping::bases_of(const Sided& type) {
  const Namespace* own = class_of(type);
  if (own == nullptr) return standard_bases(type.type);
  std::vector<SharedType> bases;
  for (const SharedType& base : own->traits().generic_bases)
    bases.push_back(substituted(base, values_for(own->traits().type_parameters, type.type)));
  if (is_sort(own, Traits::Sort::kTypedDict))
    return {named_type("typing.Mapping", {named_type("str"), named_type("object")})};
  for (std::size_t i = 1; i < own->lineage.size(); ++i)
    bases.push_back(named_type(builtin_name(own->lineage[i])));
  return bases;
}

bool Subtyping::class_fits(const Sided& from, const Sided& to) {
  if (from.type.name == to.type.name) return arguments_fit(from, to);
  const auto mark = [](Side side) { return side == Side::kBefore ? " -" : " +"; };
  std::string key = from.type.name + mark(from.side) + to.type.name + mark(to.side) +
                    (place_ == Place::kInvariant ? "=" : "");
  if (const auto known = memo_.strangers.find(key); known != memo_.strangers.end()) return known->second;
  // Breadth first, so that a base with arguments is met before the same base without.
  std::vector<SharedType> types = {{std::shared_ptr<void>(), &from.type}};
  std::set<std::string> seen = {from.type.name};
  for (std::size_t next = 0; next < types.size(); ++next) {
    const Sided type = from.part(types[next]);
    if (is_same_class(type, to)) return arguments_fit(type, to);
    for (SharedType& base : bases_of(type)) {
      if (seen.insert(base->name).second) types.push_back(std::move(base));
    }
  }
  if (to.type.name == "collections.abc.Callable") return can_be_called_as(from, to);
  // Python's own table has the exceptions, and the abstract classes that one method is enough for.
  const Namespace* own = class_of(from);
  const Namespace outside{.lineage = {from.type.name}};
  const bool result = (is_builtin_instance(own != nullptr ? *own : outside, to.type.name) &&
                       !is_sort(own, Traits::Sort::kTypedDict)) ||
                      structure_fits(from, to);
  // A fit that rests on an assumption may yet turn out wrong.
  if (!result || assumed_.empty()) memo_.strangers.emplace(std::move(key), result);
  return result;
}

bool Subtyping::can_be_called_as(const Sided& from, const Sided& to) {
  // A subclass may take anything, so checkers ask only what the call of a class gives.
  if (from.type.name == "type") return fits(from.argument(0), to.argument(1));
  const Namespace* own = class_of(from);
  const PlacedMember* call = own != nullptr ? own->find("__call__") : nullptr;
  if (call == nullptr) return false;
  const Type& given = to.argument(0).type;
  if (!call->member->signature || given.kind != Type::Kind::kList) return true;
  const SpelledSignature signature = spelled(call->member, true);
  return bind_arguments({given.arguments.size()}, signature.params(), *signature.data).has_value();
}

bool Subtyping::structure_fits(const Sided& from, const Sided& to) {
  const Namespace* wanted = class_of(to);
  const Namespace* own = class_of(from);
  if (is_sort(wanted, Traits::Sort::kTypedDict))
    return is_sort(own, Traits::Sort::kTypedDict) && keys_fit(*own, from.side, *wanted, to.side);
  if (!is_sort(wanted, Traits::Sort::kProtocol)) return false;
  const Namespace outside{.lineage = {from.type.name}};
  const Namespace& type = own != nullptr ? *own : outside;
  return std::ranges::all_of(wanted->members, [&](const PlacedMember& placed) {
    const Member& member = *placed.member;
    return is_constructor_name(member.name) || type.find_reachable(member.name) != nullptr ||
           !builtin_supplier(type, member).empty();
  });
}

// Users write such a dict as a literal, so it is enough that each which suited the old one suits the new. One
// that they get may have more keys than they know.
bool Subtyping::keys_fit(const Namespace& from, Side from_side, const Namespace& to, Side to_side) {
  if (!assumed_.emplace(&from, &to).second) return true;
  const bool is_written = from_side == Side::kBefore && holds_parameters(to);
  const Place place = place_ == Place::kInvariant ? place_ : is_written ? Place::kLiteral : Place::kPlain;
  const auto has_place = [&](const PlacedMember& key) {
    if (key.member->form != Member::Form::kKey) return true;
    const PlacedMember* other = to.find(key.member->name);
    if (other == nullptr) return to_side == Side::kBefore && place_ != Place::kInvariant;
    const SharedType& value = key.member->typing().value;
    const SharedType& wanted = other->member->typing().value;
    return value == nullptr || wanted == nullptr || fits_in(place, {*value, from_side}, {*wanted, to_side});
  };
  const auto is_given = [&](const PlacedMember& key) {
    const PlacedMember* other = from.find(key.member->name);
    const bool is_read = to_side == Side::kBefore && key.member->form == Member::Form::kKey;
    if (other == nullptr) return !key.member->facts().required && !is_read;
    return !key.member->facts().required || other->member->facts().required;
  };
  const bool result =
      std::ranges::all_of(to.members, is_given) && std::ranges::all_of(from.members, has_place);
  assumed_.erase({&from, &to});
  return result;
}

}  // namespace gitapi::python::compare
