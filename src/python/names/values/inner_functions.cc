#include "python/names/values/inner_functions.h"

#include <algorithm>
#include <string>

#include "gitapi/python/syntax/spelling.h"
#include "gitapi/python/syntax/walk.h"

namespace gitapi::python::names {
namespace {

// `wrapped` is the dotted name by which it calls the function.
Wrapper wrapper_of(const Stmt& inner, List<Stmt> body, std::string_view wrapped) {
  Wrapper wrapper{&inner, inner.definition->parameters, body};
  const bool has_varargs =
      std::ranges::count(wrapper.parameters, syntax::Parameter::Kind::kVarargs, &syntax::Parameter::kind) > 0;
  for_own_expressions(wrapper.body, [&](const Expr& expr) {
    if (expr.is(ExprKind::kCall) && syntax::dotted_name(expr[0]) == wrapped) wrapper.calls.push_back(&expr);
  });
  // `run(function, a, b, **keywords)` calls it too. With *args, nothing tells whose the other arguments are.
  for_own_expressions(
      wrapper.calls.empty() && !has_varargs ? wrapper.body : List<Stmt>(), [&](const Expr& expr) {
        const List<Expr> arguments = arguments_of(expr);
        const Expr* handed =
            std::ranges::find_if(arguments, [&](const Expr& each) { return each.is_name(wrapped); });
        if (handed == arguments.end() || arguments.back().text != "**") return;
        wrapper.calls = {&expr};
        wrapper.skipped = static_cast<std::size_t>(handed - arguments.begin()) + 1;
      });
  for_own_statements(wrapper.body, [&](const Stmt& stmt) {
    const bool is_result =
        stmt.value.is(ExprKind::kName) || std::ranges::count(wrapper.calls, &stmt.value) > 0;
    wrapper.gives_result = wrapper.gives_result || (stmt.is(StmtKind::kReturn) && is_result);
  });
  return wrapper;
}

std::optional<Wrapper> inner_wrapper(const syntax::Definition& decorator, bool is_method) {
  std::vector<Wrapper> found;
  const std::size_t first = is_method && decorator.parameters.size() > 1 ? 1 : 0;
  for (const Stmt* inner : returned_by(decorator).functions) {
    std::optional<Wrapper> wrapper = inner_wrapper(*inner->definition, false);
    if (!wrapper && !decorator.parameters.empty())
      wrapper = wrapper_of(*inner, inner->definition->body, decorator.parameters[first].name);
    if (wrapper && !wrapper->calls.empty()) found.push_back(std::move(*wrapper));
  }
  // One for plain functions and one for coroutines is the usual pair.
  if (found.size() > 1) std::erase_if(found, [](const Wrapper& each) { return each.function->is_async; });
  return found.size() == 1 ? std::optional(std::move(found[0])) : std::nullopt;
}

// What the decorator returns last, without a `wraps(f)(...)` around it. Null where it is no such function.
const Expr* answer_of(const NameBinding& decorator) {
  const List<Stmt> body = decorator.body();
  if (body.empty() || !body.back().is(StmtKind::kReturn) || decorator.definition().parameters.empty())
    return nullptr;
  const Expr& value = body.back().value;
  const bool is_dressed = value.is(ExprKind::kCall) && value.items.size() > 1 &&
                          (called_name(value[0]) == "wraps" || called_name(value) == "update_wrapper");
  return is_dressed ? &value[1] : &value;
}

}  // namespace

void for_own_statements(List<Stmt> body, const std::function<void(const Stmt&)>& visit) {
  syntax::walk(body, [&](const Stmt& stmt) {
    visit(stmt);
    return stmt.definition == nullptr;
  });
}

void for_own_expressions(List<Stmt> body, const std::function<void(const Expr&)>& visit) {
  for_own_statements(body, [&](const Stmt& stmt) {
    syntax::for_each_expression(stmt, [&](const Expr& whole) {
      syntax::walk(whole, [&](const Expr& expr) {
        visit(expr);
        return true;
      });
    });
  });
}

int count_mentions(const Expr& expr, std::string_view name) {
  int count = 0;
  syntax::walk(expr, [&](const Expr& each) {
    count += each.is_name(name);
    return true;
  });
  return count;
}

int count_mentions(List<Stmt> body, std::string_view name) {
  int count = 0;
  syntax::walk(body, [&](const Stmt& stmt) {
    syntax::for_each_expression(stmt, [&](const Expr& expr) { count += count_mentions(expr, name); });
    return true;
  });
  return count;
}

Returned returned_by(const syntax::Definition& function) {
  Returned returned;
  if (!function.defines) return returned;
  std::vector<const Stmt*> inner;
  for_own_statements(function.body, [&](const Stmt& stmt) {
    if (stmt.is(StmtKind::kFunction)) {
      // One that always runs replaces the earlier ones of its name.
      if (std::ranges::any_of(function.body, [&](const Stmt& each) { return &each == &stmt; }))
        std::erase_if(inner,
                      [&](const Stmt* each) { return each->definition->name == stmt.definition->name; });
      inner.push_back(&stmt);
    }
    if (!stmt.is(StmtKind::kReturn)) return;
    syntax::walk(stmt.value, [&](const Expr& expr) {
      for (const Stmt* each : inner) {
        if (!expr.is_name(each->definition->name)) continue;
        if (std::ranges::count(returned.functions, each) == 0) returned.functions.push_back(each);
        const auto is_property = [](const Expr& decorator) { return decorator.is_name("property"); };
        returned.is_property = returned.is_property || called_name(stmt.value).ends_with("property") ||
                               std::ranges::any_of(each->definition->decorators, is_property);
      }
      return expr.is(ExprKind::kCall) || expr.is(ExprKind::kConditional);
    });
  });
  return returned;
}

std::optional<Wrapper> wrapper_in(const NameBinding& decorator, bool is_method) {
  const Expr* answer = answer_of(decorator);
  if (answer == nullptr || !answer->is(ExprKind::kLambda))
    return inner_wrapper(decorator.definition(), is_method);
  const Expr& call = (*answer)[0];
  if (!call.is(ExprKind::kCall) || !call[0].is_name(decorator.definition().parameters[0].name))
    return std::nullopt;
  return Wrapper{.parameters = answer->parameters, .calls = {&call}, .gives_result = true};
}

std::optional<Wrapper> wrapper_in_class(const NameBinding& constructor, const NameBinding& call) {
  const List<syntax::Parameter> given = constructor.definition().parameters;
  if (given.size() < 2 || call.definition().parameters.empty()) return std::nullopt;
  // Which value an attribute gets is no part of an outline, so each is tried.
  for (const syntax::Store& store : constructor.definition().stores) {
    Wrapper wrapper =
        wrapper_of(*call.stmt, call.body(),
                   std::string(call.definition().parameters[0].name) + "." + std::string(store.name));
    wrapper.parameters = wrapper.parameters.from(1);
    const auto has_star = [](const Expr* each) { return each->items.back().is(ExprKind::kStarred); };
    if (std::ranges::any_of(wrapper.calls, has_star)) return wrapper;
  }
  return std::nullopt;
}

const Expr* partial_in(const NameBinding& decorator) {
  const Expr* answer = answer_of(decorator);
  const bool is_partial = answer != nullptr && called_name(*answer) == "partial" &&
                          answer->items.size() > 1 &&
                          (*answer)[1].is_name(decorator.definition().parameters[0].name);
  return is_partial ? answer : nullptr;
}

}  // namespace gitapi::python::names
