// The part of the describer that says what a call gives.
#include <algorithm>

#include "python/names/resolve/lineage.h"
#include "python/names/values/describer.h"
#include "python/names/values/inference.h"
#include "python/names/values/literals.h"
#include "python/names/values/wrappers.h"

namespace gitapi::python::names {

Draft Describer::call(const Site& site, const Expr& expr) {
  const Value callee = resolver_.evaluate(site, without_subscript(expr[0]));
  if (callee.is(ValueKind::kForeign)) {
    if (Draft draft = foreign_call(site, expr, callee); !draft.facts.unsettled) return draft;
  }
  const Expr* first = argument_at(arguments_of(expr), 0);
  if (first != nullptr && calls_its_argument(callee)) {
    const Value type = resolver_.evaluate(site, *first);
    return type.is(ValueKind::kClass) ? instance(site, type) : unsettled_draft();
  }
  // `new = wrap(old)` is a decorator without its sign.
  if (first != nullptr &&
      (is_reference(*first) || first->is(ExprKind::kLambda) || first->is(ExprKind::kCall))) {
    Draft wrapped = describe(site, *first);
    const bool is_whole =
        expr.items.size() == 2 || callee.is(ValueKind::kForeign) || site.scope->parent() != nullptr;
    if (wrapped.is_callable() && is_whole && decorate(site, expr[0], wrapped)) return wrapped;
  }
  if (callee.is(ValueKind::kClass)) return instance(site, callee);
  return callee.is(ValueKind::kFunction) ? made_by(callee) : unsettled_draft();
}

Draft Describer::foreign_call(const Site& site, const Expr& expr, const Value& callee) {
  const List<Expr> arguments = arguments_of(expr);
  const Expr* first = argument_at(arguments, 0, "fget");
  const Expr* second = argument_at(arguments, 1, "fset");
  if (callee.name == "typing.cast" && first != nullptr && second != nullptr) {
    Draft draft = describe(site, *second);
    annotate(draft, site, *first);
    return draft;
  }
  if (makes_type_variable(expr) || is_one_of(callee.name, {"typing.NewType", "typing.TypeAliasType"})) {
    Draft draft = attribute_draft(Member::Form::kTypeAlias);
    if (second != nullptr && !makes_type_variable(expr)) draft.typing.value = types().read(site, *second);
    return draft;
  }
  if (callee.name == "property") {
    Draft getter = first != nullptr ? describe(site, *first) : Draft();
    as_property(getter, second == nullptr || is_constant(*second, "None"));
    if (!getter.facts.read_only) add_setter(getter, describe(site, *second));
    return getter;
  }
  if (is_one_of(callee.name, {"functools.partial", "functools.partialmethod"}))
    return partial(site, expr, first != nullptr ? describe(site, *first) : unsettled_draft());
  if (callee.name == "re.compile") return attribute_draft(Member::Form::kValue, "re.Pattern");
  if (callee.name == "logging.getLogger") return attribute_draft(Member::Form::kValue, "logging.Logger");
  const bool is_plain_value =
      (callee.name == "object" || standard_class(callee.name) != nullptr) &&
      !is_one_of(callee.short_name(), {"type", "staticmethod", "classmethod", "cached_property"});
  return is_plain_value ? attribute_draft(Member::Form::kValue, callee.name) : unsettled_draft();
}

Draft Describer::partial(const Site& site, const Expr& expr, Draft draft) {
  const List<Expr> arguments = arguments_of(expr);

  if (!draft.is_callable()) draft = {.member = {.kind = Member::Kind::kCallable}};
  draft.is_function = called_name(expr) == "partialmethod";
  draft.facts.binding = Binding::kUnknown;
  draft.typing.overloads.clear();
  if (!draft.member.signature) return draft;
  std::vector<Parameter>& params = draft.member.signature->params;
  const std::size_t first = draft.is_function ? 1 : 0;
  for (const Expr& argument : arguments.from(1)) {
    if (argument.is(ExprKind::kStarred)) {
      draft.member.signature = {};
      return draft;
    }
    if (!argument.is(ExprKind::kKeyword)) {
      if (params.size() <= first || params[first].passing == Parameter::Passing::kByKeyword) continue;
      draft.typing.call.params.erase(params[first].name);
      params.erase(params.begin() + static_cast<std::ptrdiff_t>(first));
      continue;
    }
    // What follows a given keyword can no longer be reached by position.
    auto param = std::ranges::find(params, argument.text, &Parameter::name);
    if (param == params.end()) continue;
    param->default_value = spell_default(resolver_, site, argument[0]);
    if (param->passing != Parameter::Passing::kByKeyword) draft.member.signature->varargs.clear();
    for (; param != params.end(); ++param) param->passing = Parameter::Passing::kByKeyword;
  }
  sort_keywords(*draft.member.signature);
  return draft;
}

Draft Describer::instance(const Site& site, const Value& type) {
  const Lineage& lineage = lineage_of(*type.slot);
  Slot* getter = lineage.find("__get__");
  const auto runs = [](const NameBinding& each) { return !each.branch.typing_only; };
  const bool is_descriptor =
      lineage.has("property") || lineage.has("functools.cached_property") ||
      (getter != nullptr && std::ranges::any_of((*getter)["__get__"].bindings(), runs));
  if (is_descriptor && site.scope->parent() != nullptr) return attribute_draft(Member::Form::kProperty);
  if (lineage.is_enum()) return attribute_draft(Member::Form::kEnumMember, "enum " + type.slot->name());
  // A call of a metaclass makes a class.
  if (lineage.has("type")) return unsettled_draft();
  if (Slot* owner = lineage.find("__call__")) {
    Draft draft = describe(resolver_.resolve({owner}, "__call__").value);
    if (!draft.is_callable()) draft = {.member = {.kind = Member::Kind::kCallable}};
    bind_receiver(draft);
    draft.facts.origin.clear();
    draft.typing.value = make_type(Type::Kind::kClass, type.slot->path());
    draft.facts.abstract = false;
    draft.facts.overrides = false;
    return draft;
  }
  return attribute_draft(Member::Form::kValue, type.slot->path());
}

Draft Describer::made_by(const Value& factory) {
  const syntax::Definition& definition = factory.binding->definition();
  const Returned returned = returned_by(definition);
  if (returned.is_property) return attribute_draft(Member::Form::kProperty);
  if (returned.functions.size() == 1 && definition.decorators.empty()) {
    const Stmt& inner = *returned.functions[0];
    Draft draft = header(factory.site().for_body(), *inner.definition);
    if (inner.is_async)
      draft.facts.async = inner.definition->yields ? Facts::Async::kGenerator : Facts::Async::kCoroutine;
    return draft;
  }
  Draft draft = unsettled_draft();
  const SharedType result = types().read(factory.site(), definition.returns);
  if (result != nullptr && result->kind == Type::Kind::kClass) {
    draft.typing.inferred = result;
    if (!is_standard_module(result->name.substr(0, result->name.find('.'))) &&
        !parent_of(result->name).empty())
      draft.member.type = result->name;
  } else if (result == nullptr && factory.slot->module().program().is_thorough()) {
    draft.typing.inferred = infer_result(factory);
  }
  return draft;
}

}  // namespace gitapi::python::names
