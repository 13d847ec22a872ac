// The types of parameters and results.
#include "python/compare/types/annotations.h"

#include <algorithm>
#include <set>

#include "gitapi/kinds/param_kinds.h"
#include "gitapi/python/api/operators.h"
#include "python/compare/types/difference.h"
#include "python/compare/types/type_kinds.h"

namespace gitapi::python::compare {
namespace {

// Over all the ways to call it. Null where one of them is not annotated.
template <typename TypeIn>
SharedType merged_type(const std::vector<TypedCall>& calls, const TypeIn& type_in) {
  std::vector<SharedType> types;
  for (const TypedCall& call : calls) {
    const std::optional<SharedType> type = type_in(call);
    if (type && *type == nullptr) return nullptr;
    if (type) types.push_back(*type);
  }
  return types.empty() ? nullptr : types.size() == 1 ? types[0] : union_of(types);
}

// That of a context manager is what `with` gives, however its generator is annotated.
SharedType result_type(const Member& callable, const std::vector<TypedCall>& calls) {
  SharedType type =
      merged_type(calls, [](const TypedCall& call) { return std::optional(call.annotations->result); });
  if (type == nullptr || !is_context_manager(callable.facts().result)) return type;
  return type->arguments.empty() ? nullptr : type->arguments[0];
}

// A function's new T stands for what the old callers pass for it.
SharedType for_old_callers(const SharedType& result, const Member& callable,
                           const std::vector<TypedCall>& old_calls) {
  const Annotations& annotations = callable.typing().call;
  TypeValues values;
  for (const auto& [name, type] : annotations.params) {
    if (type == nullptr || type->kind != Type::Kind::kVariable ||
        std::ranges::count(annotations.type_parameters, type->name, &TypeParameter::name) == 0)
      continue;
    if (SharedType passed = param_type(old_calls, name)) values.emplace_back(type->name, std::move(passed));
  }
  return result != nullptr ? substituted(result, values) : nullptr;
}

// The constructor that is made from a class's fields changes with them, and they have the finding.
bool follows_field(const Symbol& method, const std::string& param) {
  if (!method.in_class() || !is_constructor_name(method.member->name)) return false;
  const PlacedMember* field = method.parent->find(param);
  return field != nullptr && is_instance_state(*field->member) && field->member->typing().value != nullptr &&
         is_equal(field->member->typing().value,
                  TypedCall{nullptr, &method.member->typing().call}.type_of(param));
}

// A parameter's type changes together with its name or its default.
void group_with_edit(std::span<Change> changes, Change& type, const std::string& origin) {
  const auto other = std::ranges::find_if(changes, [&](const Change& each) {
    return (each.edit.rule == &kParamDefaultChanged || each.edit.rule == &kParamRenamed) &&
           each.edit.param == type.edit.param && each.edit.severity > kCompatible;
  });
  if (other == changes.end() || type.edit.severity == kCompatible) return;
  if (other->kinship.group.empty()) other->kinship.group = "parameter " + origin + " " + type.edit.param;
  type.kinship.group = other->kinship.group;
}

// A list that takes more harms few, so it must not be the headline for a result with the same cause.
void explain_invariance(Change& change, Subtyping& subtyping, const SharedType& before,
                        const SharedType& after) {
  if (!subtyping.compare_literals(before, after).old_fits_new) return;
  change.edit.impact =
      "literals still pass, but a variable that is declared with the old type fails its checks";
  change.kinship.group = "invariant " + change.kinship.group;
}

void judge_param_types(SymbolSink& sink, Subtyping& subtyping) {
  const Pair& pair = sink.pair();
  const std::vector<TypedCall> old_calls = typed_calls_of(*pair.before->member);
  const std::vector<TypedCall> new_calls = typed_calls_of(*pair.after->member);
  const auto judge_one = [&](const std::string& old_name, const std::string& name) {
    const SharedType before = param_type(old_calls, old_name);
    const SharedType after = param_type(new_calls, name);
    const Fit fit = subtyping.compare(before, after);
    if (fit.is_same() || (follows_field(*pair.before, old_name) && follows_field(*pair.after, name))) return;
    Change& change = sink.add_to_callable(fit.old_fits_new ? kParamWidened : kParamNarrowed, name);
    set_types(change, subtyping, before, after);
    if (!fit.old_fits_new) explain_invariance(change, subtyping, before, after);
    if (is_private_parameter(name)) change.place.stability = Stability::kInternal;
    group_with_edit(sink.added(), change, pair.after->member->facts().origin);
  };
  if (!pair.calls) {
    // A stub has overloads, and no signature besides.
    std::set<std::string> names;
    for (const TypedCall& call : old_calls) {
      for (const auto& [name, type] : call.annotations->params) names.insert(name);
    }
    for (const std::string& name : names) judge_one(name, name);
    return;
  }
  const Calls& calls = *pair.calls;
  for (std::size_t from = 0; from < calls.before.size() && !calls.rewritten; ++from) {
    const int to = calls.alignment.successor[from];
    if (to != match::Alignment::kGone)
      judge_one(calls.before[from].name, calls.after[static_cast<std::size_t>(to)].name);
  }
  for (const auto collector : {&Signature::varargs, &Signature::kwargs}) {
    const std::string& was = (*pair.before->member->signature).*collector;
    const std::string& now = (*pair.after->member->signature).*collector;
    if (!was.empty() && !now.empty()) judge_one(was, now);
  }
}

// A literal there tells the members of the union apart.
bool is_like_key(const Member& key, const Member& old) {
  const auto is_tag = [](const SharedType& type) {
    return type != nullptr && type->kind == Type::Kind::kLiteral;
  };
  return (key.facts().required || !old.facts().required) &&
         (is_equal(key.typing().value, old.typing().value) ||
          (is_tag(key.typing().value) && is_tag(old.typing().value)));
}

// A union of TypedDicts of parameters gains more, on which all that could be read before can be read.
bool gains_only_requests(const TypeDifference& difference, PublicClasses& classes) {
  const auto requests_among = [&](const std::vector<SharedType>& types) {
    std::vector<const Namespace*> found;
    for (const SharedType& type : types) {
      const Namespace* keys =
          type->kind == Type::Kind::kClass ? classes.find_any(Side::kAfter, type->name) : nullptr;
      if (keys != nullptr && holds_parameters(*keys)) found.push_back(keys);
    }
    return found;
  };
  const std::vector<const Namespace*> old_ones = requests_among(difference.shared);
  const std::vector<const Namespace*> new_ones = requests_among(difference.gained);
  if (!difference.is_only || !difference.lost.empty() || old_ones.size() < 2 ||
      new_ones.size() < difference.gained.size())
    return false;
  return std::ranges::all_of(old_ones[0]->members, [&](const PlacedMember& key) {
    const auto key_in = [&](const Namespace* keys) { return keys->find(key.member->name); };
    const auto has_like = [&](const Namespace* keys) {
      const auto is_like = [&](const Namespace* old) {
        return is_like_key(*key_in(keys)->member, *key_in(old)->member);
      };
      return key_in(keys) != nullptr && std::ranges::any_of(old_ones, is_like);
    };
    return !std::ranges::all_of(old_ones, key_in) || std::ranges::all_of(new_ones, has_like);
  });
}

void judge_result_type(SymbolSink& sink, Subtyping& subtyping) {
  const Member& was = *sink.pair().before->member;
  const Member& now = *sink.pair().after->member;
  // Another sort of result has a finding of its own, or is only written another way.
  if (was.facts().async != now.facts().async ||
      is_context_manager(was.facts().result) != is_context_manager(now.facts().result))
    return;
  if (sink.pair().after->in_class() && now.name == "__init__") return;
  const std::vector<TypedCall> old_calls = typed_calls_of(was);
  const std::vector<TypedCall> calls = reached_by(old_calls, now, sink.context(), subtyping);
  const SharedType before = result_type(was, old_calls);
  const SharedType after = result_type(now, calls);
  const bool is_newly_generic = was.typing().call.type_parameters.empty();
  const Fit fit =
      subtyping.compare(before, is_newly_generic ? for_old_callers(after, now, old_calls) : after);
  // What never returned has no result that anybody relies on.
  if (fit.is_same() || before->kind == Type::Kind::kNever) return;
  Change& change = sink.add_to_callable(fit.new_fits_old ? kResultNarrowed : kResultWidened);
  set_types(change, subtyping, before, after);
  if (!fit.new_fits_old && gains_only_requests(difference_of(before, after), sink.context().classes))
    set_effect(change, kCompatible,
               "the new dicts are there to be passed on, and have the keys that all others have");
}

}  // namespace

SharedType TypedCall::type_of(std::string_view param) const {
  const auto found = annotations->params.find(param);
  if (found == annotations->params.end() || found->second == nullptr) return nullptr;
  const auto is_none = [&](const Parameter& each) {
    return each.name == param && each.default_value == "None";
  };
  const bool admits_none = signature != nullptr && std::ranges::any_of(signature->params, is_none);
  return admits_none ? union_of({found->second, make_type(Type::Kind::kNone)}) : found->second;
}

SharedType param_type(const std::vector<TypedCall>& calls, const std::string& name) {
  return merged_type(calls, [&](const TypedCall& call) {
    const bool has_it =
        call.annotations->params.contains(name) ||
        (call.signature != nullptr && std::ranges::count(call.signature->params, name, &Parameter::name) > 0);
    return has_it ? std::optional(call.type_of(name)) : std::nullopt;
  });
}

std::vector<TypedCall> typed_calls_of(const Member& callable) {
  std::vector<TypedCall> calls;
  for (const Overload& overload : callable.typing().overloads)
    calls.push_back({&overload.signature, &overload.annotations});
  if (calls.empty())
    calls.push_back({callable.signature ? &*callable.signature : nullptr, &callable.typing().call});
  return calls;
}

void judge_types(SymbolSink& sink) {
  const Symbol& before = *sink.pair().before;
  const Symbol& after = *sink.pair().after;
  if (!(before.known() & after.known()).types || before.kind() != after.kind()) return;
  Subtyping subtyping(sink.context(), before, after);
  judge_type_parameters(sink, subtyping);
  if (before.member == nullptr || after.member == nullptr ||
      before.member->typing() == after.member->typing())
    return;
  if (after.kind() == Member::Kind::kAttribute) return judge_attribute_type(sink, subtyping);
  if (after.kind() != Member::Kind::kCallable) return;
  const std::size_t earlier = sink.added().size();
  judge_param_types(sink, subtyping);
  judge_result_type(sink, subtyping);
  const auto is_risky = [](const Change& change) { return change.edit.severity > kCompatible; };
  if (std::ranges::none_of(sink.added().subspan(earlier), is_risky)) judge_overloads(sink, subtyping);
}

Kinds type_kinds() {
  return {&kParamNarrowed,    &kParamWidened,  &kResultWidened,   &kResultNarrowed,
          &kAttributeRefined, &kOverloadAdded, &kOverloadRemoved, &kGenericChanged};
}

}  // namespace gitapi::python::compare
