#include "impact/uses/guards.h"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <span>

#include "gitapi/python/syntax/spelling.h"
#include "gitapi/python/syntax/walk.h"

namespace gitapi::impact {
namespace {

std::string_view head_name(const Expr& expr) {
  return expr.is(Expr::Kind::kAttribute) ? head_name(expr[0]) : last_name(expr);
}

bool gives_up(const syntax::Clause& handler) {
  const Stmt& last = handler.body.back();
  if (last.is(Stmt::Kind::kExpr)) return is_one_of(called_name(last.value), {"exit", "_exit"});
  return last.is(Stmt::Kind::kRaise);
}

// Whether the `try` goes on after one of these. A bare `except` catches "".
bool survives(const Stmt& attempt, std::initializer_list<std::string_view> errors) {
  const auto is_named = [&](const Expr& caught) {
    return (!caught || !last_name(caught).empty()) && std::ranges::count(errors, last_name(caught)) > 0;
  };
  return std::ranges::any_of(attempt.clauses, [&](const syntax::Clause& clause) {
    if (clause.kind != syntax::Clause::Kind::kExcept || gives_up(clause)) return false;
    return std::ranges::any_of(parts_of(clause.value), is_named);
  });
}

bool survives_import(const Stmt& attempt) {
  return survives(attempt, {"ImportError", "ModuleNotFoundError", "Exception", "BaseException", ""});
}

bool has_word_among(std::string_view lower, const NameSet& names) {
  for (std::size_t start = 0, end = 0; start < lower.size(); start = ++end) {
    while (end < lower.size() && lower[end] >= 'a' && lower[end] <= 'z') ++end;
    if (end > start && names.contains(lower.substr(start, end - start))) return true;
  }
  return false;
}

bool passes_through(const Terms& terms, Value value, std::string_view name) {
  for (; value > kForeign; value = terms[value].base) {
    if (terms[value].name == name) return true;
  }
  return false;
}

}  // namespace

void Guards::note_assignment(const Expr& target, const Expr& value) {
  if (target.is(Expr::Kind::kName) && reads_version(value)) flags_.emplace(target.text);
}

bool Guards::reads_version(const Expr& expr) const {
  using enum Expr::Kind;
  if (expr.is(kSubscript)) return reads_version(expr[0]);
  if ((expr.is(kName) || expr.is(kAttribute)) && is_version(expr)) return true;
  return (expr.is(kAttribute) || expr.is(kCall) || expr.is(kCompare) || expr.is(kBoolean) ||
          expr.is(kUnary)) &&
         std::ranges::any_of(expr.items, [&](const Expr& item) { return reads_version(item); });
}

// As `lib.__version__` is, and names such as `LIB_VERSION` and `LIB_GE_2` from another module.
bool Guards::is_version(const Expr& expr) const {
  const std::string_view name = expr.text;
  if (!flags_.empty() && flags_.contains(name)) return true;
  if (name.find("ersion") != name.npos || name.find("VERSION") != name.npos) {
    const std::string lower = lower_case(name);
    return aliases_.contains(head_name(expr)) ||
           std::ranges::any_of(split(lower, '_'),
                               [&](std::string_view word) { return aliases_.contains(word); });
  }
  if (std::isdigit(static_cast<unsigned char>(name.back())) == 0 || aliases_.contains(name) ||
      aliases_.contains(head_name(expr)))
    return false;
  // An alias such as `np` also starts the names of ordinary variables.
  const bool is_constant = std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
  return has_word_among(lower_case(name), is_constant ? aliases_ : roots_);
}

const Context::Test& Guards::read(Context& context) {
  if (context.asked) return *context.asked;
  Context::Test& asked = context.asked.emplace();
  asked.guard.name = asked.guard.signature = reads_version(*context.test);
  asked.guard.typing = last_name(*context.test) == "TYPE_CHECKING";
  syntax::walk(*context.test, [&](const Expr& expr) {
    if (expr.is(Expr::Kind::kCall) && expr[0].is_name("hasattr") && expr.items.size() == 3 &&
        expr[2].is(Expr::Kind::kString))
      asked.probed.push_back(syntax::string_value(expr[2]));
    return true;
  });
  return asked;
}

bool Guards::is_decided_by_version(Context* context) {
  for (; context != nullptr && context->kind == Context::Kind::kTest; context = context->outer) {
    if (read(*context).guard.signature) return true;
  }
  return false;
}

bool Guards::handles_import(const Context* context) {
  for (; context != nullptr && context->kind != Context::Kind::kFunction; context = context->outer) {
    if (context->kind == Context::Kind::kTry && (!context->is_fallback || context->tries_library) &&
        survives_import(*context->attempt))
      return true;
  }
  return false;
}

Guard Guards::guard_of(const ScannedUse& use, Context* context, const Terms& terms) {
  Guard guard;
  for (bool is_in_call = true; context != nullptr; context = context->outer) {
    if (context->kind == Context::Kind::kFunction) {
      is_in_call = false;  // a `try` around a definition does not cover its calls
    } else if (context->kind == Context::Kind::kAnnotation) {
      guard.typing = true;
    } else if (context->kind == Context::Kind::kTest) {
      const Context::Test& asked = read(*context);
      guard.name |= asked.guard.name;
      guard.signature |= asked.guard.signature;
      guard.typing |= asked.guard.typing && !context->is_fallback;
      if (asked.probed.empty()) continue;
      // Where the library lacks the name, the code is for another version of it.
      const auto is_used = [&](const std::string& name) { return passes_through(terms, use.value, name); };
      guard.name |= std::ranges::any_of(asked.probed, is_used) ||
                    (context->is_fallback != context->test->is(Expr::Kind::kUnary) && context->tries_library);
    } else if (is_in_call && (!context->is_fallback || context->tries_library)) {
      const bool is_import = use.role == Role::kImported;
      guard.name |=
          is_import ? survives_import(*context->attempt) : survives(*context->attempt, {"AttributeError"});
      guard.signature |= !is_import && survives(*context->attempt, {"TypeError"});
    }
  }
  return guard;
}

}  // namespace gitapi::impact
