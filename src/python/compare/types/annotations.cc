// The types of parameters, results and attributes.
#include "python/compare/types/annotations.h"

#include <algorithm>
#include <array>
#include <set>

#include "gitapi/model/text.h"
#include "gitapi/python/api/operators.h"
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

SharedType param_type(const std::vector<TypedCall>& calls, const std::string& name) {
  return merged_type(calls, [&](const TypedCall& call) {
    const bool has_it =
        call.annotations->params.contains(name) ||
        (call.signature != nullptr && std::ranges::count(call.signature->params, name, &Parameter::name) > 0);
    return has_it ? std::optional(call.type_of(name)) : std::nullopt;
  });
}

// That of a context manager is what `with` gives, however its generator is annotated.
SharedType result_type(const Member& callable, const std::vector<TypedCall>& calls) {
  SharedType type =
      merged_type(calls, [](const TypedCall& call) { return std::optional(call.annotations->result); });
  if (type == nullptr || !is_context_manager(callable.facts().result)) return type;
  return type->arguments.empty() ? nullptr : type->arguments[0];
}

// Whether an overload is only for calls that could not be made before, whose result nobody relies on.
bool takes_only_new_calls(const TypedCall& call, const std::vector<TypedCall>& old_calls,
                          Subtyping& subtyping) {
  const auto had = [&](const Parameter& param, std::size_t at) {
    return std::ranges::any_of(old_calls, [&](const TypedCall& old) {
      if (old.signature == nullptr || !old.signature->kwargs.empty() || !old.signature->varargs.empty())
        return true;
      const std::vector<Parameter>& params = old.signature->params;
      return std::ranges::count(params, param.name, &Parameter::name) > 0 ||
             (param.passing != Parameter::Passing::kByKeyword && at < params.size() &&
              params[at].passing != Parameter::Passing::kByKeyword);
    });
  };
  const auto overlaps = [&](const SharedType& before, const SharedType& after) {
    if (before == nullptr || after == nullptr) return true;
    return std::ranges::any_of(alternatives_of(before), [&](const SharedType& was) {
      return std::ranges::any_of(alternatives_of(after), [&](const SharedType& now) {
        const Fit fit = subtyping.compare(was, now);
        return fit.old_fits_new || fit.new_fits_old;
      });
    });
  };
  for (std::size_t at = 0; at < call.signature->params.size(); ++at) {
    const Parameter& param = call.signature->params[at];
    if (!param.default_value &&
        (!had(param, at) || !overlaps(param_type(old_calls, param.name), call.type_of(param.name))))
      return true;
  }
  return false;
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
    set_types(change, before, after);
    if (is_private_parameter(name)) change.place.stability = Stability::kInternal;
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

void judge_result_type(SymbolSink& sink, Subtyping& subtyping) {
  const Member& was = *sink.pair().before->member;
  const Member& now = *sink.pair().after->member;
  // Another sort of result has a finding of its own, or is only written another way.
  if (was.facts().async != now.facts().async ||
      is_context_manager(was.facts().result) != is_context_manager(now.facts().result))
    return;
  if (sink.pair().after->in_class() && now.name == "__init__") return;
  const std::vector<TypedCall> old_calls = typed_calls_of(was);
  std::vector<TypedCall> calls = typed_calls_of(now);
  if (!now.typing().overloads.empty()) {
    std::vector<TypedCall> kept = calls;
    std::erase_if(kept,
                  [&](const TypedCall& call) { return takes_only_new_calls(call, old_calls, subtyping); });
    if (!kept.empty() && calls.size() > old_calls.size()) calls = std::move(kept);
  }
  const SharedType before = result_type(was, old_calls);
  const SharedType after = result_type(now, calls);
  const bool is_newly_generic = was.typing().call.type_parameters.empty();
  const Fit fit =
      subtyping.compare(before, is_newly_generic ? for_old_callers(after, now, old_calls) : after);
  // What never returned has no result that anybody relies on.
  if (fit.is_same() || before->kind == Type::Kind::kNever) return;
  set_types(sink.add_to_callable(fit.new_fits_old ? kResultNarrowed : kResultWidened), before, after);
}

// What a class with a constructor of its own does not take there is state that it keeps for itself.
bool is_set_by_users(const Symbol& attribute) {
  const Member& member = *attribute.member;
  if (member.form == Member::Form::kKey) return true;
  if (!is_property(member)) return false;
  // A cached property can be set, and is not meant to be.
  if (!is_instance_state(member)) return !member.facts().read_only && member.typing().set != nullptr;
  const PlacedMember* init = attribute.parent->constructor();
  if (init == nullptr || init->member->facts().foreign || has_hidden_signature(*init->member, true))
    return true;
  const std::vector<Parameter>& params = init->member->signature->params;
  // A model may take a field under an alias.
  return params.size() < 2 || std::ranges::count(params, member.name, &Parameter::name) > 0 ||
         (member.form == Member::Form::kField && params[1].passing == Parameter::Passing::kByKeyword);
}

const SharedType& type_to_set(const Member& attribute) {
  const Typing& typing = attribute.typing();
  return typing.set != nullptr ? typing.set : typing.value;
}

void judge_attribute_type(SymbolSink& sink, Subtyping& subtyping) {
  const Symbol& symbol = *sink.pair().after;
  const Member& was = *sink.pair().before->member;
  const Member& now = *symbol.member;
  const bool is_alias = now.form == Member::Form::kTypeAlias;
  if (is_alias != (was.form == Member::Form::kTypeAlias)) return;
  // A property that has lost its setter has a finding of its own.
  const SharedType& took = now.facts().read_only ? was.typing().value : type_to_set(was);
  const SharedType& takes = type_to_set(now);
  const Fit read = subtyping.compare(was.typing().value, now.typing().value);
  const Fit set = subtyping.compare(took, takes);
  if (read.is_same() && set.is_same()) return;
  // Where an alias is used as a result, that result has a finding of its own.
  const bool harms_readers = !is_alias && !holds_parameters(*symbol.parent) && !read.new_fits_old;
  // A subclass that declares an inherited attribute again says what it always held.
  const bool is_redeclared =
      (now.form == Member::Form::kAnnotation || now.form == Member::Form::kInstanceAttribute) &&
      parent_of(was.facts().origin) != sink.pair().before->parent->implementation() &&
      parent_of(now.facts().origin) == symbol.parent->implementation();
  const bool harms_writers =
      (is_alias || (!is_redeclared && is_set_by_users(*sink.pair().before))) && !set.old_fits_new;
  Change& change = sink.add(harms_readers || harms_writers ? kAttributeTypeChanged : kAttributeRefined);
  if (harms_readers || (!harms_writers && !read.is_same()))
    return set_types(change, was.typing().value, now.typing().value);
  set_types(change, took, takes);
  if (read.is_same()) change.edit.wording = "{symbol} can now be set to {after} instead of {before}";
  if (harms_writers && set.new_fits_old)
    change.edit.impact = "typed code that gives it what it no longer admits fails its checks";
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

std::vector<TypedCall> typed_calls_of(const Member& callable) {
  std::vector<TypedCall> calls;
  for (const Overload& overload : callable.typing().overloads)
    calls.push_back({&overload.signature, &overload.annotations});
  if (calls.empty())
    calls.push_back({callable.signature ? &*callable.signature : nullptr, &callable.typing().call});
  return calls;
}

bool holds_parameters(const Namespace& type) {
  constexpr auto kEndings = std::to_array<std::string_view>(
      {"param", "params", "options", "kwargs", "args", "config", "configdict"});
  if (type.traits().sort != Traits::Sort::kTypedDict) return false;
  const std::string name = lower_case(type.implementation());
  return std::ranges::any_of(kEndings, [&](std::string_view ending) {
    return name.ends_with(ending) || parent_of(name).ends_with(ending);
  });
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
