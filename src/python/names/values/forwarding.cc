#include "python/names/values/forwarding.h"

#include <algorithm>
#include <span>
#include <utility>

#include "gitapi/python/syntax/walk.h"
#include "python/names/resolve/lineage.h"

namespace gitapi::python::names {
namespace {

bool is_collector(const syntax::Parameter& param) {
  return param.kind == syntax::Parameter::Kind::kVarargs || param.kind == syntax::Parameter::Kind::kKwargs;
}

bool has_receiver(const Value& function) {
  const syntax::Definition& definition = function.binding->definition();
  return function.slot->in_class() && !definition.parameters.empty() &&
         !is_collector(definition.parameters[0]) &&
         std::ranges::none_of(definition.decorators,
                              [](const Expr& each) { return each.is_name("staticmethod"); });
}

// The call that takes **kwargs, where that is the one mention of it.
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

// A decorator, a metaclass or a base may make a constructor from its annotations.
bool may_generate_members(Slot& type) {
  const NameBinding* statement = class_among(type.bindings());
  return statement == nullptr || !statement->definition().decorators.empty() ||
         std::ranges::any_of(type.scope().bindings,
                             [](const NameBinding& each) { return each.stmt->is(StmtKind::kAnnotated); });
}

class TargetFinder {
 public:
  TargetFinder(Resolver& resolver, const Value& function, List<Stmt> body)
      : resolver_(resolver), function_(function), body_(body) {}

  Value target_of(const Expr& callee) {
    if (callee.is(ExprKind::kAttribute) && has_receiver(function_)) {
      Slot& type = *function_.slot->parent();
      if (callee[0].is_name(function_.binding->definition().parameters[0].name))
        return method_in(type, 0, callee.text);
      const List<Expr> arguments = arguments_of(callee[0]);
      if (called_name(callee[0]) == "super" && (arguments.empty() || arguments[0].is_name(type.name())))
        return method_in(type, 1, callee.text);
    }
    Value value = evaluate(callee);
    if (!value.is(ValueKind::kClass)) return value;
    const Lineage& lineage = lineage_of(*value.slot);
    const bool is_plain = lineage.metaclass == nullptr && lineage.find("__new__") == nullptr;
    return is_plain ? method_in(*value.slot, 0, "__init__") : Value();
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

  // Absent where a class that is not read in full may supply it first.
  Value method_in(Slot& type, std::size_t first, std::string_view name) {
    const std::span<const Ancestor> order = lineage_of(type).order;
    for (const Ancestor& each : order.subspan(std::min(first, order.size()))) {
      if (each.own == nullptr) {
        if (each.standard == nullptr || std::ranges::count(each.standard->members, name, &Member::name) > 0)
          break;
        continue;
      }
      Value found = resolver_.resolve({each.own}, name).value;
      found.is_bound = true;
      if (found) return found;
      if (name == "__init__" && may_generate_members(*each.own)) break;
    }
    return {};
  }

  Resolver& resolver_;
  const Value& function_;
  List<Stmt> body_;
};

}  // namespace

std::optional<Forwarding> forwarding_in(Describer& describer, const Value& function, List<Stmt> body) {
  const List<syntax::Parameter> parameters = function.binding->definition().parameters;
  if (parameters.empty() || parameters.back().kind != syntax::Parameter::Kind::kKwargs) return std::nullopt;
  const Expr* call = call_that_takes(parameters.back(), body);
  if (call == nullptr) return std::nullopt;
  const Value target = TargetFinder(describer.resolver(), function, body).target_of((*call)[0]);
  if (!target.is(ValueKind::kFunction)) return std::nullopt;
  Draft draft = describer.describe(target);
  if (!draft.is_callable() || !draft.member.signature || draft.facts.decorated) return std::nullopt;
  if (draft.facts.binding == Binding::kClass) bind_receiver(draft);
  return Forwarding{call, *draft.member.signature};
}

void see_through_stars(Describer& describer, const Value& function, Draft& draft) {
  const syntax::Definition& definition = function.binding->definition();
  const List<syntax::Parameter> parameters = definition.parameters;
  if (!takes_only_stars(definition) || !draft.member.signature || definition.name == "__new__") return;
  if (parameters.size() == 3 && (!has_receiver(function) || parameters[0].name.starts_with('_'))) return;
  if (parameters.size() == 2 && function.slot->in_class()) return;
  const List<Stmt> body = function.binding->body();
  std::optional<Forwarding> forwarding = forwarding_in(describer, function, body);
  if (!forwarding || call_that_takes(parameters[parameters.size() - 2], body) != forwarding->call) return;
  Draft seen = draft;
  seen.member.signature = Boxed(std::move(forwarding->target));
  wrap({.parameters = parameters, .calls = {forwarding->call}}, *draft.member.signature, {}, seen);
  seen.facts.forwarded = true;
  const Signature& signature = *seen.member.signature;
  const bool tells_more = signature.varargs.empty() || signature.kwargs.empty() ||
                          signature.params.size() > draft.member.signature->params.size();
  if (tells_more) draft = std::move(seen);
}

}  // namespace gitapi::python::names
