// The part of the describer that reads a `def`.
#include <algorithm>

#include "gitapi/model/limits.h"
#include "python/names/resolve/warnings.h"
#include "python/names/values/describer.h"
#include "python/names/values/forwarding.h"
#include "python/names/values/inference.h"
#include "python/names/values/literals.h"

namespace gitapi::python::names {

Signature Describer::signature(const Site& site, List<syntax::Parameter> parameters) {
  using Kind = syntax::Parameter::Kind;
  Signature signature;
  signature.params.reserve(parameters.size());
  for (const syntax::Parameter& each : parameters) {
    if (each.kind == Kind::kVarargs || each.kind == Kind::kKwargs) {
      (each.kind == Kind::kVarargs ? signature.varargs : signature.kwargs) = each.name;
      continue;
    }
    Parameter& param = signature.params.emplace_back(Parameter{.name = std::string(each.name)});
    if (each.default_value) param.default_value = spell_default(resolver_, site, each.default_value);
    if (each.kind == Kind::kKeywordOnly) param.passing = Parameter::Passing::kByKeyword;
    if (each.kind == Kind::kPositionalOnly || each.name.starts_with('('))
      param.passing = Parameter::Passing::kByPosition;
  }
  sort_keywords(signature);
  return signature;
}

Draft Describer::header(const Site& site, const syntax::Definition& function) {
  Draft draft{.member = {.kind = Member::Kind::kCallable}, .is_function = true};
  if (function.parameters.size() > kMaxParameters) return draft;
  draft.member.signature = Boxed(signature(site, function.parameters));
  TypeReader reader = types();
  reader.declare(function.type_parameters, site);
  Annotations& annotations = draft.typing.call;
  for (const syntax::Parameter& each : function.parameters) {
    SharedType type = reader.read(site, each.annotation);
    if (type == nullptr) continue;
    // Checkers long took `x: int = None` for Optional[int], and None can be passed in any case.
    if (is_constant(each.default_value, "None") && type->kind != Type::Kind::kAny) {
      const auto is_none = [](const SharedType& member) { return member->kind == Type::Kind::kNone; };
      if (type->kind != Type::Kind::kUnion || std::ranges::none_of(type->arguments, is_none))
        type = union_of({type, make_type(Type::Kind::kNone)});
    }
    annotations.params.emplace(each.name, std::move(type));
  }
  annotations.result = reader.read(site, function.returns);
  annotations.type_parameters = reader.variables();
  if (site.scope->parent() != nullptr) {
    std::erase_if(annotations.type_parameters, [&](const TypeParameter& each) {
      return std::ranges::count(generics_of(*site.scope).parameters, each.name, &TypeParameter::name) > 0;
    });
  }
  return draft;
}

bool Describer::has_decorator(const Site& site, const NameBinding& binding, std::string_view name) {
  return binding.is(BindingKind::kFunction) &&
         std::ranges::any_of(binding.definition().decorators, [&](const Expr& decorator) {
           const Value value = resolver_.evaluate(site, decorator);
           return (value.is(ValueKind::kForeign) ? value.short_name() : last_name(decorator)) == name;
         });
}

Draft Describer::function(const Value& value) {
  const NameBinding& binding = *value.binding;
  const syntax::Definition& definition = binding.definition();
  const Site site = value.site();
  Draft draft = header(site, definition);
  see_through_stars(*this, value, draft);
  Facts& facts = draft.facts;
  if (binding.stmt->is_async)
    facts.async = definition.yields ? Facts::Async::kGenerator : Facts::Async::kCoroutine;
  if (!binding.stmt->is_async && definition.yields) facts.result = Facts::Result::kGenerator;
  if (binding.facts != nullptr) {
    facts.overrides = binding.facts->calls_base;
    if (binding.facts->warning != nullptr)
      facts.deprecated = deprecation_in(resolver_, site.for_body(), *binding.facts->warning);
  }
  if (!definition.returns && value.slot->module().program().is_thorough())
    draft.typing.inferred = infer_result(value);

  bool is_overload = false;
  for (const NameBinding& other : value.slot->bindings()) {
    const Site there{site.scope, other.order};
    if (!has_decorator(there, other, "overload")) continue;
    is_overload = is_overload || &other == &binding;
    // Where branches repeat the overloads, those of the likelier one count.
    if (other.branch.unlikely && !binding.branch.unlikely) continue;
    Draft overload = header(there, other.definition());
    if (overload.member.signature)
      draft.typing.overloads.push_back(
          {std::move(*overload.member.signature), std::move(overload.typing.call)});
  }
  for (std::size_t i = definition.decorators.size(); i-- > 0;)
    decorate(site, definition.decorators[i], draft);
  // Only an implementation shows what a call must match.
  if (is_overload && draft.is_callable()) {
    draft.member.signature = {};
    draft.typing.call = {};
    draft.facts.deprecated.clear();
  }
  return draft;
}

}  // namespace gitapi::python::names
