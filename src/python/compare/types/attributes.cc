// The types of attributes, which users read, and may set.
#include <algorithm>
#include <array>

#include "gitapi/model/text.h"
#include "python/compare/types/annotations.h"
#include "python/compare/types/type_kinds.h"

namespace gitapi::python::compare {
namespace {

// What a class with a constructor of its own does not take there is state that it keeps for itself. What it
// takes under an annotation is judged as that parameter.
bool is_set_by_users(const Symbol& attribute, PublicClasses& classes) {
  const Member& member = *attribute.member;
  if (member.form == Member::Form::kKey) return true;
  if (!is_property(member)) return false;
  // A cached property can be set, and is not meant to be.
  if (!is_instance_state(member)) return !member.facts().read_only && member.typing().set != nullptr;
  if (member.facts().read_only && member.form != Member::Form::kField) return false;
  const Namespace* definer = classes.find_any(Side::kBefore, parent_of(member.facts().origin));
  const PlacedMember* init = (definer != nullptr ? definer : attribute.parent)->constructor();
  if (init == nullptr || init->member->facts().foreign || has_hidden_signature(*init->member, true))
    return true;
  const std::vector<Parameter>& params = init->member->signature->params;
  if (std::ranges::count(params, member.name, &Parameter::name) > 0) {
    const SharedType taken = TypedCall{nullptr, &init->member->typing().call}.type_of(member.name);
    return taken == nullptr || is_equal(taken, member.typing().value);
  }
  // A model may take a field under an alias.
  return params.size() < 2 ||
         (member.form == Member::Form::kField && params[1].passing == Parameter::Passing::kByKeyword);
}

// A subclass that declares an inherited attribute again says what it always held.
bool is_redeclared(const Symbol& before, const Symbol& after) {
  const Member& now = *after.member;
  if (now.form != Member::Form::kAnnotation && now.form != Member::Form::kInstanceAttribute) return false;
  const std::vector<std::string>& lineage = after.parent->lineage;
  const std::string_view was = parent_of(before.member->facts().origin);
  return was != before.parent->implementation() &&
         std::ranges::find(lineage, parent_of(now.facts().origin)) < std::ranges::find(lineage, was);
}

// What an instance gets from a descriptor of that type. Any other type is itself.
SharedType through_descriptor(const SharedType& type, PublicClasses& classes, Side side) {
  const Namespace* own = type->kind == Type::Kind::kClass ? classes.find_any(side, type->name) : nullptr;
  const PlacedMember* get = own != nullptr ? own->find("__get__") : nullptr;
  if (get == nullptr || parent_of(get->member->facts().origin) != type->name) return type;
  std::vector<SharedType> results;
  for (const TypedCall& call : typed_calls_of(*get->member)) {
    if (call.signature == nullptr || call.signature->params.size() < 2 || call.annotations->result == nullptr)
      return type;
    const SharedType instance = call.type_of(call.signature->params[1].name);
    if (instance == nullptr || instance->kind != Type::Kind::kNone)
      results.push_back(call.annotations->result);
  }
  const SharedType read = results.empty()
                              ? nullptr
                              : unless_too_large(substituted(
                                    union_of(results), values_for(own->traits().type_parameters, *type)));
  return read != nullptr ? read : type;
}

// A class declares a descriptor by the descriptor's type.
SharedType type_to_read(const Symbol& attribute, PublicClasses& classes, Side side) {
  const Member& member = *attribute.member;
  const SharedType& declared = member.typing().value;
  const bool is_on_class =
      attribute.in_class() &&
      (member.form == Member::Form::kAnnotation || member.form == Member::Form::kValue ||
       (member.form == Member::Form::kProperty && is_equal(member.typing().inferred, declared)));
  if (declared == nullptr || !is_on_class) return declared;
  std::vector<SharedType> types = alternatives_of(declared);
  for (SharedType& each : types) each = through_descriptor(each, classes, side);
  return types.size() == 1 ? types[0] : union_of(types);
}

}  // namespace

bool holds_parameters(const Namespace& type) {
  constexpr auto kEndings = std::to_array<std::string_view>(
      {"param", "params", "options", "kwargs", "args", "config", "configdict"});
  if (type.traits().sort != Traits::Sort::kTypedDict) return false;
  const std::string name = lower_case(type.implementation());
  return std::ranges::any_of(kEndings, [&](std::string_view ending) {
    return name.ends_with(ending) || parent_of(name).ends_with(ending);
  });
}

void judge_attribute_type(SymbolSink& sink, Subtyping& subtyping) {
  const Symbol& before = *sink.pair().before;
  const Symbol& after = *sink.pair().after;
  const Member& was = *before.member;
  const Member& now = *after.member;
  const bool is_alias = now.form == Member::Form::kTypeAlias;
  if (is_alias != (was.form == Member::Form::kTypeAlias)) return;
  const SharedType gave = type_to_read(before, sink.context().classes, Side::kBefore);
  const SharedType gives = type_to_read(after, sink.context().classes, Side::kAfter);
  // A property that has lost its setter has a finding of its own.
  const SharedType& took = was.typing().set != nullptr && !now.facts().read_only ? was.typing().set : gave;
  const SharedType& takes = now.typing().set != nullptr ? now.typing().set : gives;
  const Fit read = subtyping.compare(gave, gives);
  const bool is_written = holds_parameters(*after.parent);
  const Fit set = is_written ? subtyping.compare_literals(took, takes) : subtyping.compare(took, takes);
  if (read.is_same() && set.is_same()) return;
  // Where an alias is used as a result, that result has a finding of its own.
  const bool harms_readers = !is_alias && !is_written && !read.new_fits_old;
  const bool harms_writers =
      (is_alias || (!is_redeclared(before, after) && is_set_by_users(before, sink.context().classes))) &&
      !set.old_fits_new;
  Change& change = sink.add(harms_readers || harms_writers ? kAttributeTypeChanged : kAttributeRefined);
  if (harms_readers || (!harms_writers && !read.is_same())) return set_types(change, subtyping, gave, gives);
  set_types(change, subtyping, took, takes);
  if (read.is_same()) change.edit.wording = "{symbol} can now be set to {after} instead of {before}";
  if (harms_writers && set.new_fits_old)
    change.edit.impact = "typed code that gives it what it no longer admits fails its checks";
}

}  // namespace gitapi::python::compare
