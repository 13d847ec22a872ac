#include "python/names/values/wrappers.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <string>

#include "gitapi/python/syntax/spelling.h"
#include "gitapi/python/syntax/walk.h"

namespace gitapi::python::names {
namespace {

void add_old_keyword(std::string_view name, Draft& function) {
  std::vector<std::string>& old = function.facts.old_keywords;
  const bool is_name = !name.empty() && name.find_first_of(" .") == std::string_view::npos &&
                       std::isdigit(static_cast<unsigned char>(name[0])) == 0;
  if (is_name && function.member.signature && std::ranges::count(old, name) == 0 &&
      std::ranges::count(function.member.signature->params, name, &Parameter::name) == 0)
    old.emplace_back(name);
}

bool comes_from_caller(const Expr& value, const Signature& own) {
  bool found = false;
  syntax::walk(value, [&](const Expr& expr) {
    found = found || expr.is_name(own.kwargs) ||
            (expr.is(ExprKind::kName) && expr.text != "self" &&
             std::ranges::count(own.params, expr.text, &Parameter::name) > 0);
    return !found;
  });
  return found;
}

// What the wrapper does with its own *args and **kwargs, besides passing them on.
void read_handling(const Wrapper& wrapper, const Signature& own, List<Expr> arguments, Draft& function) {
  std::vector<Parameter>& params = function.member.signature->params;
  const auto supply = [&](const Expr& key) {
    const auto param = std::ranges::find(params, key.is(ExprKind::kString) ? syntax::string_value(key) : "",
                                         &Parameter::name);
    if (param != params.end() && !param->default_value) param->default_value = "...";
  };
  const auto take = [&](const Expr& key) {
    key.is(ExprKind::kString) ? add_old_keyword(syntax::string_value(key), function)
                              : add_old_keywords(arguments, function);
  };
  for_own_expressions(wrapper.body, [&](const Expr& expr) {
    if (!expr.is(ExprKind::kCall)) return;
    const bool is_on_keywords = expr[0].is(ExprKind::kAttribute) && expr[0][0].is_name(own.kwargs);
    if (is_on_keywords && expr[0].text == "items") add_old_keywords(arguments, function);
    if (expr.items.size() < 2) return;
    if (is_on_keywords && expr[0].text == "pop") take(expr[1]);
    if (is_on_keywords && expr[0].text == "setdefault") supply(expr[1]);
  });
  for_own_statements(wrapper.body, [&](const Stmt& stmt) {
    // A helper may rename them in place.
    if (stmt.is(StmtKind::kExpr) && !stmt.value.is(ExprKind::kYield) &&
        std::ranges::any_of(arguments_of(stmt.value),
                            [&](const Expr& each) { return each.is_name(own.kwargs); }) &&
        contains(called_name(stmt.value), "renam"))
      add_old_keywords(arguments, function);
    if (!stmt.is(StmtKind::kAssign) && !stmt.is(StmtKind::kDelete)) return;
    for (const Expr& target : stmt.operands) {
      if (target.is_name(own.kwargs)) add_old_keywords(arguments, function);
      if (!target.is(ExprKind::kSubscript) || !target[0].is_name(own.kwargs)) continue;
      if (stmt.is(StmtKind::kDelete)) take(target[1]);
      if (stmt.is(StmtKind::kAssign) && !comes_from_caller(stmt.value, own)) supply(target[1]);
    }
  });
}

// `def wrapper(*args, colour=None, **kwargs)`, which only hands `colour` on under another name.
std::vector<std::string> take_forwarded_keywords(const Wrapper& wrapper, const Signature& inner,
                                                 Signature& own) {
  std::vector<std::string> names;
  for_own_statements(wrapper.body, [&](const Stmt& stmt) {
    if (!stmt.is(StmtKind::kAssign) || !stmt.operands[0].is(ExprKind::kSubscript) ||
        !stmt.operands[0][0].is_name(own.kwargs))
      return;
    const auto is_forwarded = [&](const Parameter& param) {
      return param.passing == Parameter::Passing::kByKeyword && param.default_value &&
             stmt.value.is_name(param.name) &&
             std::ranges::count(inner.params, param.name, &Parameter::name) == 0;
    };
    if (std::erase_if(own.params, is_forwarded) > 0) names.emplace_back(stmt.value.text);
  });
  return names;
}

// The arguments before the star. Nothing where the stars are not passed on as they came.
std::optional<List<Expr>> leading_arguments(List<Expr> arguments, const Signature& own) {
  std::size_t count = 0;
  while (argument_at(arguments, count) != nullptr) ++count;
  const auto passes = [&](std::string_view name) {
    return name.empty() || std::ranges::any_of(arguments, [&](const Expr& each) {
             return each.is(ExprKind::kStarred) && each[0].is_name(name);
           });
  };
  return passes(own.varargs) && passes(own.kwargs) ? std::optional(List<Expr>(arguments.begin(), count))
                                                   : std::nullopt;
}

Signature through_stars(const Signature& inner, const Signature& own, const Wrapper& wrapper,
                        List<Expr> leading) {
  const auto is_supplied = [&](const Parameter& param) {
    return param.passing != Parameter::Passing::kByPosition &&
           std::ranges::all_of(wrapper.calls, [&](const Expr* call) {
             return keyword_argument(arguments_of(*call), param.name) != nullptr;
           });
  };
  const auto positional = static_cast<std::size_t>(std::ranges::count_if(
      inner.params, [](const Parameter& each) { return each.passing != Parameter::Passing::kByKeyword; }));
  Signature outer{.varargs = own.varargs.empty() ? "" : inner.varargs,
                  .kwargs = own.kwargs.empty() ? "" : inner.kwargs};
  for (const Parameter& param : own.params) {
    const auto passed = static_cast<std::size_t>(
        std::ranges::find_if(leading, [&](const Expr& each) { return each.is_name(param.name); }) -
        leading.begin());
    const bool is_inner =
        passed < std::min(leading.size(), positional) && param.passing != Parameter::Passing::kByKeyword;
    if (is_inner || !param.name.starts_with('_')) outer.params.push_back(param);
    if (is_inner) outer.params.back().name = inner.params[passed].name;
  }
  // What follows a supplied keyword can no longer be reached by position.
  bool has_places = !own.varargs.empty();
  for (std::size_t i = std::min(leading.size(), positional); i < inner.params.size(); ++i) {
    Parameter param = inner.params[i];
    if (i < positional && is_supplied(param)) {
      has_places = false;
      outer.varargs.clear();
    }
    if (is_supplied(param) || std::ranges::count(outer.params, param.name, &Parameter::name) > 0 ||
        (own.kwargs.empty() && param.passing == Parameter::Passing::kByKeyword))
      continue;
    if (!has_places) param.passing = Parameter::Passing::kByKeyword;
    if (own.kwargs.empty()) param.passing = Parameter::Passing::kByPosition;
    outer.params.push_back(std::move(param));
  }
  sort_keywords(outer);
  return outer;
}

}  // namespace

void wrap(const Wrapper& wrapper, Signature own, List<Expr> arguments, Draft& function) {
  if (!function.member.signature) return;
  Signature& signature = *function.member.signature;
  if (own.varargs.empty() && own.kwargs.empty()) {
    signature = std::move(own);
    function.typing.overloads.clear();
  } else {
    const std::optional<List<Expr>> leading =
        leading_arguments(arguments_of(*wrapper.calls.back()).from(wrapper.skipped), own);
    const bool calls_agree = leading && std::ranges::all_of(wrapper.calls, [&](const Expr* other) {
                               const std::optional<List<Expr>> others =
                                   leading_arguments(arguments_of(*other).from(wrapper.skipped), own);
                               return others && others->size() == leading->size();
                             });
    const std::vector<std::string> forwarded = take_forwarded_keywords(wrapper, signature, own);
    if (calls_agree) signature = through_stars(signature, own, wrapper, *leading);
    for (const std::string& name : forwarded) add_old_keyword(name, function);
    read_handling(wrapper, own, arguments, function);
  }
  std::erase_if(function.typing.call.params, [&](const auto& entry) {
    return entry.first != signature.varargs && entry.first != signature.kwargs &&
           std::ranges::count(signature.params, entry.first, &Parameter::name) == 0;
  });
}

void add_old_keywords(List<Expr> arguments, Draft& function) {
  for (const Expr& argument : arguments) {
    syntax::walk(argument, [&](const Expr& expr) {
      if (expr.is(ExprKind::kKeyword)) add_old_keyword(expr.text, function);
      if (expr.is(ExprKind::kString)) add_old_keyword(syntax::string_value(expr), function);
      return true;
    });
  }
}

}  // namespace gitapi::python::names
