#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "gitapi/python/syntax/tree.h"

// Small questions about syntax.
namespace gitapi::python::names {

using syntax::Expr;
using syntax::List;
using syntax::Stmt;
using ExprKind = syntax::Expr::Kind;
using StmtKind = syntax::Stmt::Kind;

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool is_reference(const Expr& expr) {
  return expr.is(ExprKind::kName) || expr.is(ExprKind::kAttribute);
}

// "c" for `c` and `a.b.c`, and otherwise empty.
inline std::string_view last_name(const Expr& expr) { return is_reference(expr) ? expr.text : ""; }

// The same for the function of a call.
inline std::string_view called_name(const Expr& expr) {
  return expr.is(ExprKind::kCall) ? last_name(expr[0]) : "";
}

inline bool is_constant(const Expr& expr, std::string_view text) {
  return expr.is(ExprKind::kConstant) && expr.text == text;
}

inline bool is_docstring(const Stmt& stmt) {
  return stmt.is(StmtKind::kExpr) && stmt.value.is(ExprKind::kString);
}

inline List<Expr> arguments_of(const Expr& call) {
  return call.is(ExprKind::kCall) ? call.items.from(1) : List<Expr>();
}

// Null where there is no such argument, as in the next.
inline const Expr* keyword_argument(List<Expr> arguments, std::string_view name) {
  for (const Expr& argument : arguments) {
    if (argument.is(ExprKind::kKeyword) && argument.text == name) return &argument[0];
  }
  return nullptr;
}

inline const Expr* argument_at(List<Expr> arguments, std::size_t position, std::string_view name = {}) {
  const bool is_there = position < arguments.size() && !arguments[position].is(ExprKind::kKeyword) &&
                        !arguments[position].is(ExprKind::kStarred);
  return is_there ? &arguments[position] : keyword_argument(arguments, name);
}

// The value of `name=True` or `name=False`.
inline bool flag_among(List<Expr> arguments, std::string_view name, bool otherwise) {
  const Expr* value = keyword_argument(arguments, name);
  if (value == nullptr) return otherwise;
  return is_constant(*value, "True") || (otherwise && !is_constant(*value, "False"));
}

// `Box` of `Box[int]`.
inline const Expr& without_subscript(const Expr& expr) {
  return expr.is(ExprKind::kSubscript) ? expr[0] : expr;
}

// What stands between the brackets of `Box[int, str]`.
inline List<Expr> indices_of(const Expr& expr) {
  if (!expr.is(ExprKind::kSubscript)) return {};
  return expr[1].is(ExprKind::kTuple) ? expr[1].items : expr.items.from(1);
}

}  // namespace gitapi::python::names
