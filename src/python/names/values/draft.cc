#include "python/names/values/draft.h"

#include <algorithm>

#include "gitapi/python/api/operators.h"

namespace gitapi::python::names {
namespace {

using Passing = Parameter::Passing;

void drop_receiver(Signature& signature, Annotations& annotations) {
  if (signature.params.empty() || signature.params[0].passing == Passing::kByKeyword) return;
  annotations.params.erase(signature.params[0].name);
  signature.params.erase(signature.params.begin());
}

template <typename Change>
void change_signatures(Draft& callable, const Change& change) {
  if (callable.member.signature) change(*callable.member.signature, callable.typing.call);
  for (Overload& overload : callable.typing.overloads) change(overload.signature, overload.annotations);
}

}  // namespace

Draft draft_of(const Member& member) {
  Draft draft{member, member.facts(), member.typing()};
  draft.facts.typing = {};
  return draft;
}

Draft unsettled_draft() {
  Draft draft;
  draft.facts.unsettled = true;
  return draft;
}

Draft attribute_draft(Member::Form form, std::string type) {
  return {.member = {.form = form, .type = std::move(type)}};
}

SharedMember finish(Draft draft, std::string_view name) {
  static const Typing kUntyped;
  if (!(draft.typing == kUntyped) || draft.typing.inferred != nullptr)
    draft.facts.typing = Boxed(std::move(draft.typing));
  draft.member.name = name;
  draft.member.more = std::make_shared<const Facts>(std::move(draft.facts));
  return std::make_shared<const Member>(std::move(draft.member));
}

void bind_receiver(Draft& callable) {
  if (callable.facts.binding != Binding::kStatic) change_signatures(callable, drop_receiver);
  callable.is_function = false;
  callable.facts.binding = Binding::kUnknown;
}

void as_method(Draft& callable, std::string_view name) {
  Binding& binding = callable.facts.binding;
  if (name == "__class_getitem__" && callable.is_function) binding = Binding::kClass;
  if (name == "__new__" || binding == Binding::kUnknown)
    binding = callable.is_function ? Binding::kInstance : Binding::kStatic;
  if (binding == Binding::kStatic) return;
  const bool is_operator = is_special_name(name) && !is_constructor_name(name) && name != "__call__";
  change_signatures(callable, [&](Signature& signature, Annotations& annotations) {
    drop_receiver(signature, annotations);
    std::vector<Parameter>& params = signature.params;
    // Two underscores said "by position" before there was syntax for it, and a class mangles such names.
    for (Parameter& param : params) {
      const bool is_mangled = param.name.starts_with("__") && !param.name.ends_with("__");
      if (param.passing == Passing::kByKeyword || (!is_operator && !is_mangled)) break;
      param.passing = Passing::kByPosition;
    }
    const bool by_position = !params.empty() && params[0].passing == Passing::kByPosition;
    params.insert(params.begin(), {.name = binding == Binding::kClass ? "cls" : "self",
                                   .passing = by_position ? Passing::kByPosition : Passing::kEitherWay});
  });
}

void sort_keywords(Signature& signature) {
  const auto key = [](const Parameter& param) {
    return param.passing == Passing::kByKeyword ? std::string_view(param.name) : std::string_view();
  };
  if (!std::ranges::is_sorted(signature.params, {}, key)) std::ranges::stable_sort(signature.params, {}, key);
}

}  // namespace gitapi::python::names
