#include "python/names/values/forwarding.h"

#include <algorithm>
#include <span>
#include <utility>

#include "python/names/resolve/methods.h"
#include "python/names/values/literals.h"

namespace gitapi::python::names {
namespace {

bool is_collector(const syntax::Parameter& param) {
  return param.kind == syntax::Parameter::Kind::kVarargs || param.kind == syntax::Parameter::Kind::kKwargs;
}

bool has_decorator_named(const Value& function, std::string_view name) {
  return std::ranges::any_of(function.binding->definition().decorators,
                             [&](const Expr& each) { return each.is_name(name); });
}

bool has_receiver(const Value& function) {
  const List<syntax::Parameter> parameters = function.binding->definition().parameters;
  return function.slot->in_class() && !parameters.empty() && !is_collector(parameters[0]) &&
         !has_decorator_named(function, "staticmethod");
}

// The call that takes the starred parameter, where that is the one mention of it.
const Expr* call_that_takes(const syntax::Parameter& collector, List<Stmt> body) {
  const Expr* found = nullptr;
  for_own_expressions(body, [&](const Expr& expr) {
    const auto passes = [&](const Expr& each) {
      return each.is(ExprKind::kStarred) && each[0].is_name(collector.name);
    };
    if (std::ranges::any_of(arguments_of(expr), passes)) found = &expr;
  });
  return found != nullptr && count_mentions(body, collector.name) == 1 ? found : nullptr;
}

// No other star stands in it, and nothing positional behind *args.
bool is_plain(const Expr& call, std::size_t collectors) {
  const List<Expr> arguments = arguments_of(call);
  const auto is_starred = [](const Expr& each) { return each.is(ExprKind::kStarred); };
  const auto is_placed = [](const Expr& each) {
    return !each.is(ExprKind::kStarred) && !each.is(ExprKind::kKeyword);
  };
  return static_cast<std::size_t>(std::ranges::count_if(arguments, is_starred)) == collectors &&
         std::none_of(std::ranges::find_if(arguments, is_starred), arguments.end(), is_placed);
}

// On an instance, or on a class from outside its body.
bool is_replaced(std::span<const Ancestor> order, std::string_view name) {
  bool found = false;
  for (const Ancestor& each : order) {
    if (each.own == nullptr) continue;
    found = found || std::ranges::count(each.own->bindings(), name, &NameBinding::word) > 0;
    for (const NameBinding& method : each.own->scope().bindings)
      for_each_store(method, [&](const syntax::Store& store) { found = found || store.name == name; });
  }
  return found;
}

struct Target {
  Value function;
  Slot* receiver = nullptr;  // the class of the instance that it is called on
};

class TargetFinder {
 public:
  TargetFinder(Describer& describer, const Value& function, List<Stmt> body)
      : resolver_(describer.resolver()), receiver_(describer.receiver), function_(function), body_(body) {}

  Target target_of(const Expr& callee) {
    if (callee.is(ExprKind::kAttribute) && has_receiver(function_)) {
      const List<Expr> arguments = arguments_of(callee[0]);
      const bool is_super = called_name(callee[0]) == "super" &&
                            (arguments.empty() || arguments[0].is_name(function_.slot->parent()->name()));
      if (is_super || callee[0].is_name(function_.binding->definition().parameters[0].name))
        return own_method(callee.text, is_super);
    }
    Value value = evaluate(callee);
    // `Base.run(self, ...)` goes on with the same instance.
    if (!value.is(ValueKind::kClass)) return {std::move(value), receiver_};
    const Lineage& lineage = lineage_of(*value.slot);
    if (lineage.metaclass != nullptr || lineage.find("__new__") != nullptr) return {};
    Value constructor = method_among(resolver_, lineage.order, "__init__");
    constructor.is_bound = true;
    return {std::move(constructor), value.slot};
  }

 private:
  Value evaluate(const Expr& expr) {
    if (expr.is(ExprKind::kAttribute)) return resolver_.attribute(evaluate(expr[0]), expr.text);
    if (!expr.is(ExprKind::kName)) return {};
    bool is_local = std::ranges::count(function_.binding->definition().parameters, expr.text,
                                       &syntax::Parameter::name) > 0 ||
                    count_mentions(body_, expr.text) > 1;
    Value imported;
    for_own_statements(body_, [&](const Stmt& stmt) {
      is_local = is_local || (stmt.definition != nullptr && stmt.definition->name == expr.text);
      for (const syntax::Alias& alias : stmt.aliases) {
        if ((alias.as.empty() ? alias.name.substr(0, alias.name.find('.')) : alias.as) != expr.text) continue;
        is_local = true;
        imported = resolver_.imported(function_.slot->module(), stmt, alias);
      }
    });
    return is_local ? imported : resolver_.lookup(function_.site().for_body(), expr.text);
  }

  Target own_method(std::string_view name, bool is_super) {
    Slot* definer = function_.slot->parent();
    const bool is_inherited =
        receiver_ != nullptr && std::ranges::count(lineage_of(*receiver_).order, definer, &Ancestor::own) > 0;
    Slot* type = is_inherited ? receiver_ : definer;
    const std::span<const Ancestor> order = lineage_of(*type).order;
    const auto own = std::ranges::find(order, definer, &Ancestor::own);
    if (own == order.end()) return {};
    Value method = method_among(resolver_, is_super ? std::span(own + 1, order.end()) : order, name);
    // What runs in the place of such a method may take anything.
    if (!method || (!is_super && (method.binding->definition().is_stub || is_replaced(order, name))))
      return {};
    method.is_bound = !has_decorator_named(function_, "classmethod");
    return {std::move(method), type};
  }

  Resolver& resolver_;
  Slot* receiver_;
  const Value& function_;
  List<Stmt> body_;
};

}  // namespace

std::optional<Signature> signature_passed_on(Describer& describer, const Value& function, List<Stmt> body) {
  const List<syntax::Parameter> parameters = function.binding->definition().parameters;
  if (parameters.empty() || parameters.back().kind != syntax::Parameter::Kind::kKwargs) return std::nullopt;
  const Expr* call = call_that_takes(parameters.back(), body);
  const auto goes_there = [&](const syntax::Parameter& each) {
    return !is_collector(each) || call_that_takes(each, body) == call;
  };
  if (call == nullptr || !std::ranges::all_of(parameters, goes_there) ||
      !is_plain(*call, static_cast<std::size_t>(std::ranges::count_if(parameters, is_collector))))
    return std::nullopt;
  const Target target = TargetFinder(describer, function, body).target_of((*call)[0]);
  if (!target.function.is(ValueKind::kFunction) || is_changed_later(*target.function.slot))
    return std::nullopt;
  Slot* const outer = std::exchange(describer.receiver, target.receiver);
  Draft draft = describer.describe(target.function);
  describer.receiver = outer;
  if (!draft.is_callable() || !draft.member.signature || draft.facts.decorated || draft.facts.abstract)
    return std::nullopt;
  if (draft.facts.binding == Binding::kClass) bind_receiver(draft);
  wrap({.parameters = parameters, .calls = {call}}, describer.signature(function.site(), parameters), {},
       draft);
  return *draft.member.signature;
}

void see_through_stars(Describer& describer, const Value& function, Draft& draft) {
  const syntax::Definition& definition = function.binding->definition();
  const List<syntax::Parameter> parameters = definition.parameters;
  if (!takes_only_stars(definition) || definition.name == "__new__") return;
  const std::size_t receivers = parameters.size() - 2;
  if (receivers > 0 ? !has_receiver(function) || parameters[0].name.starts_with('_')
                    : function.slot->in_class())
    return;
  const List<Stmt> body = function.binding->body();
  std::optional<Signature> signature = signature_passed_on(describer, function, body);
  // A subclass may fill in a hook that shows nothing here.
  const Expr* call = receivers > 0 ? call_that_takes(parameters.back(), body) : nullptr;
  draft.facts.forwarded =
      call != nullptr && (*call)[0].is(ExprKind::kAttribute) && (*call)[0][0].is_name(parameters[0].name);
  if (!signature ||
      (!signature->varargs.empty() && !signature->kwargs.empty() && signature->params.size() == receivers))
    return;
  draft.member.signature = Boxed(std::move(*signature));
  draft.facts.forwarded = true;
  // They are those of the stars.
  draft.typing.call.params.clear();
}

}  // namespace gitapi::python::names
