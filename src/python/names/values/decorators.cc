// The part of the describer that applies decorators. One that it cannot read leaves the signature as it is.
#include <algorithm>
#include <cctype>
#include <optional>

#include "gitapi/python/syntax/spelling.h"
#include "gitapi/python/syntax/walk.h"
#include "python/names/resolve/lineage.h"
#include "python/names/resolve/warnings.h"
#include "python/names/values/describer.h"
#include "python/names/values/wrappers.h"

namespace gitapi::python::names {
namespace {

const Expr& without_call(const Expr& decorator) {
  return decorator.is(ExprKind::kCall) ? decorator[0] : decorator;
}

bool speaks_of_parameters(std::string_view name) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"param", "arg", "kw", "keyword", "option", "positional"},
      [&](std::string_view word) { return contains(name, word); });
}

void as_context_manager(Draft& draft, bool is_async) {
  draft.facts.result = is_async ? Facts::Result::kAsyncContextManager : Facts::Result::kContextManager;
  draft.facts.async = Facts::Async::kNo;
  // The annotation describes the generator inside.
  SharedType& result = draft.typing.call.result;
  if (result == nullptr) return;
  std::vector<SharedType> entered(result->arguments.begin(),
                                  result->arguments.begin() + !result->arguments.empty());
  result = named_type(is_async ? "typing.AsyncContextManager" : "typing.ContextManager", std::move(entered));
}

bool decorate_with_standard(std::string_view name, Draft& draft) {
  const std::string_view home = parent_of(name);
  const std::string_view word = last_part(name);
  if (!is_one_of(home, {"", "abc", "contextlib", "enum", "functools", "types", "typing"})) return false;
  if (home == "abc") draft.facts.abstract = true;
  if (is_one_of(word, {"property", "abstractproperty", "DynamicClassAttribute", "cached_property"})) {
    as_property(draft, word == "property" || word == "abstractproperty");
  } else if (word == "classmethod" && draft.member.form == Member::Form::kProperty) {
    draft.member.form = Member::Form::kClassProperty;
  } else if (word.ends_with("classmethod") || word.ends_with("staticmethod")) {
    if (draft.is_callable())
      draft.facts.binding = word.ends_with("classmethod") ? Binding::kClass : Binding::kStatic;
  } else if (word.ends_with("contextmanager")) {
    as_context_manager(draft, word == "asynccontextmanager");
  } else if (word == "final" || word == "override") {
    (word == "final" ? draft.facts.final : draft.facts.overrides) = true;
  } else {
    return home == "abc" ||
           is_one_of(word, {"cache", "lru_cache", "singledispatch", "singledispatchmethod", "wraps",
                            "update_wrapper", "overload", "no_type_check", "dataclass_transform"});
  }
  return true;
}

// For those whose code is elsewhere, or tells too little.
bool decorate_by_name(const std::string& name, Draft& draft) {
  if (!draft.is_callable() || (!name.ends_with("property") && name != "reify")) return false;
  as_property(draft, false);
  if (replaced(name, "_", "").ends_with("classproperty")) draft.member.form = Member::Form::kClassProperty;
  return true;
}

}  // namespace

void as_property(Draft& getter, bool read_only) {
  Draft property = attribute_draft(Member::Form::kProperty);
  property.typing.value = getter.facts.async == Facts::Async::kNo ? getter.typing.call.result : nullptr;
  // A getter that returns nothing is there to be overridden.
  if (getter.typing.inferred != nullptr && getter.typing.inferred->kind != Type::Kind::kNone)
    property.typing.inferred = getter.typing.inferred;
  property.facts.read_only = read_only;
  property.facts.abstract = getter.facts.abstract;
  property.facts.final = getter.facts.final;
  property.facts.overrides = getter.facts.overrides;
  property.facts.deprecated = getter.facts.deprecated;
  getter = std::move(property);
}

void add_setter(Draft& property, const Draft& setter) {
  const bool takes_value = setter.member.signature && setter.member.signature->params.size() > 1;
  const auto& types = setter.typing.call.params;
  const auto type = takes_value ? types.find(setter.member.signature->params[1].name) : types.end();
  property.typing.set = type != types.end() ? type->second : property.typing.value;
  property.facts.read_only = false;
}

std::string Describer::deprecation_by(const Site& site, const Expr& decorator) {
  const Value value = resolver_.evaluate(site, without_call(decorator));
  const std::string name =
      lower_case(value.is_known() ? value.short_name() : last_name(without_call(decorator)));
  if (!name.substr(name.starts_with('_')).starts_with("deprecat") || speaks_of_parameters(name)) return {};
  // Some take a version first.
  std::string found = "deprecated";
  for (const Expr& argument : arguments_of(decorator)) {
    std::string message =
        message_of(resolver_, site, argument.is(ExprKind::kKeyword) ? argument[0] : argument);
    if (contains(message, " ")) return message;
    if (!message.empty() && decorator.items.size() == 2 &&
        std::isdigit(static_cast<unsigned char>(message[0])) == 0)
      found = std::move(message);
  }
  return found;
}

// `@name.setter` gives the property that `name` already is.
bool Describer::decorate_with_accessor(const Site& site, const Expr& decorator, Draft& draft) {
  if (!decorator.is(ExprKind::kAttribute) ||
      !is_one_of(decorator.text, {"setter", "getter", "deleter", "expression", "comparator"}))
    return false;
  Draft property = describe(site, decorator[0]);
  const bool is_getter = decorator.text == "getter";
  const Draft accessor = draft;
  if (is_getter || !is_property(property.member)) {
    if (!is_getter) draft = {};
    as_property(draft, property.facts.read_only);
  } else {
    draft = std::move(property);
  }
  if (decorator.text == "setter") add_setter(draft, accessor);
  return true;
}

bool Describer::decorate_with_own(const Value& decorator, List<Expr> arguments, Draft& draft) {
  Value function = decorator;
  if (decorator.is(ValueKind::kClass)) {
    const Lineage& lineage = lineage_of(*decorator.slot);
    Slot* call = lineage.find("__call__");
    const bool is_descriptor = lineage.find("__get__") != nullptr;
    const bool takes_only_self = draft.member.signature && draft.member.signature->params.size() == 1 &&
                                 draft.member.signature->varargs.empty() &&
                                 draft.member.signature->kwargs.empty();
    if (lineage.has("property") || lineage.has("functools.cached_property") ||
        (is_descriptor && call == nullptr && takes_only_self &&
         !contains(lower_case(decorator.short_name()), "method"))) {
      if (!decorate_by_name(lower_case(decorator.short_name()), draft)) as_property(draft, false);
      return true;
    }
    for (const std::string_view base : {"classmethod", "staticmethod"}) {
      if (lineage.has(base)) return decorate_with_standard(base, draft);
    }
    if (call == nullptr) return is_descriptor;
    function = resolver_.resolve({call}, "__call__").value;
    if (arguments.empty()) {
      const Value constructor = resolver_.attribute(decorator, "__init__");
      const std::optional<Wrapper> wrapper =
          constructor.is(ValueKind::kFunction) && function.is(ValueKind::kFunction)
              ? wrapper_in_class(*constructor.binding, *function.binding)
              : std::nullopt;
      if (wrapper) decorate_with_wrapper(function.site().for_body(), *wrapper, arguments, draft);
      return wrapper || is_descriptor;
    }
  }
  if (!function.is(ValueKind::kFunction)) return false;
  if (arguments.empty() && calls_its_argument(function)) {
    draft = unsettled_draft();
    return true;
  }
  const syntax::Definition& definition = function.binding->definition();
  if (returned_by(definition).is_property) {
    as_property(draft, false);
    return true;
  }
  const Site inside = function.site().for_body();
  if (const Expr* call = partial_in(*function.binding)) {
    draft = partial(inside, *call, std::move(draft));
    return true;
  }
  const std::optional<Wrapper> wrapper = wrapper_in(*function.binding, function.slot->in_class());
  if (wrapper) decorate_with_wrapper(inside, *wrapper, arguments, draft);
  return wrapper.has_value();
}

void Describer::decorate_with_wrapper(const Site& inside, const Wrapper& wrapper, List<Expr> arguments,
                                      Draft& draft) {
  wrap(wrapper, signature(inside, wrapper.parameters), arguments, draft);
  if (wrapper.function == nullptr) return;
  const syntax::Definition& inner = *wrapper.function->definition;
  if (wrapper.function->is_async)
    draft.facts.async = inner.yields ? Facts::Async::kGenerator : Facts::Async::kCoroutine;
  if (!wrapper.gives_result) draft.facts.result = Facts::Result::kOther;
  for (const Expr& each : inner.decorators) {
    const Value value = resolver_.evaluate(inside, each);
    if (value.is(ValueKind::kForeign)) decorate_with_standard(value.name, draft);
  }
  for (const Stmt& stmt : wrapper.body) {
    if (stmt.is(StmtKind::kIf)) break;
    if (stmt.is(StmtKind::kExpr) && draft.facts.deprecated.empty())
      draft.facts.deprecated = deprecation_in(resolver_, inside, stmt.value);
  }
}

bool Describer::decorate(const Site& site, const Expr& decorator, Draft& draft) {
  if (decorate_with_accessor(site, decorator, draft)) return true;
  const Expr& head = without_call(decorator);
  const Value value = resolver_.evaluate(site, head);
  if (value.is(ValueKind::kForeign) && decorate_with_standard(value.name, draft)) return true;
  if (value.is(ValueKind::kData) && value.assigned() != nullptr && value.assigned()->is(ExprKind::kCall)) {
    const Resolver::Step step(resolver_, value.binding, value.slot);
    if (step && decorate(value.site(), *value.assigned(), draft)) return true;
  }
  const std::string name = lower_case(value.is_known() ? value.short_name() : last_name(head));
  // A command-line library makes an object that takes its arguments from elsewhere.
  if (is_one_of(name, {"command", "group"}) && !value.is(ValueKind::kFunction)) {
    draft = unsettled_draft();
    return true;
  }
  bool is_decorator = draft.is_callable() && decorate_with_own(value, arguments_of(decorator), draft);
  is_decorator =
      decorate_by_name(name, draft) || decorate_by_name(lower_case(last_name(head)), draft) || is_decorator;
  if (std::string message = deprecation_by(site, decorator); !message.empty()) {
    draft.facts.deprecated = std::move(message);
    return true;
  }
  if (speaks_of_parameters(name) &&
      (contains(name, "deprecat") || contains(name, "renam") || contains(name, "alias"))) {
    add_old_keywords(arguments_of(decorator), draft);
  }
  draft.facts.decorated = draft.is_callable();
  return is_decorator;
}

}  // namespace gitapi::python::names
