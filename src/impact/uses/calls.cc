// Calls, and the functions that Python and its standard library give a meaning.
#include <algorithm>
#include <array>

#include "gitapi/model/names.h"
#include "gitapi/python/syntax/spelling.h"
#include "impact/uses/walker.h"

namespace gitapi::impact {
namespace {

using python::names::keyword_argument;

constexpr auto kBuiltinOperators =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"len", "__len__"},
                                                                  {"iter", "__iter__"},
                                                                  {"next", "__next__"},
                                                                  {"abs", "__abs__"},
                                                                  {"int", "__int__"},
                                                                  {"float", "__float__"},
                                                                  {"round", "__round__"},
                                                                  {"format", "__format__"}});
constexpr auto kCollectors = std::to_array<std::string_view>({"list", "tuple", "set", "frozenset", "sorted"});

// Empty unless it is a string that holds a dotted name.
std::string name_in_string(const Expr& expr) {
  std::string text = expr.is(Expr::Kind::kString) ? syntax::string_value(expr) : "";
  const auto is_name = [](std::string_view part) {
    return !part.empty() && std::ranges::all_of(part, is_word_character);
  };
  return std::ranges::all_of(split(text, '.'), is_name) ? text : "";
}

}  // namespace

Value Walker::call(const Expr& expr) {
  const Expr& function = expr[0];
  const Path callee = path_of(function);
  const Term term = terms_[callee.value];
  const bool may_be_standard = !term.is(Term::Kind::kFunction) && !term.is(Term::Kind::kClass) &&
                               !(term.is(Term::Kind::kAttribute) && term.from_library);
  if (may_be_standard) {
    const bool is_builtin = term.is(Term::Kind::kBuiltin) || term.is(Term::Kind::kStarred);
    const std::optional<Value> special = is_builtin ? builtin_call(expr) : standard_call(expr, callee.value);
    if (special && term.is(Term::Kind::kStarred)) {
      record(function, callee, Role::kRead);
      return terms_.join(*special, kUnknown);
    }
    if (special) return *special;
  }
  if (callee.value == kUnknown || is_foreign(callee.value)) {
    joined(expr.items.from(1), Role::kPassed);
    return kUnknown;
  }
  const Value arguments = arguments_of(expr.items.from(1));
  record(function, callee, Role::kCalled, arguments, &expr);
  const bool adds =
      function.is(Expr::Kind::kAttribute) && (function.text == "append" || function.text == "add");
  if (adds && expr.items.size() == 2) add_item(function[0], terms_[arguments].other);
  return result_of(callee.value, arguments);
}

Value Walker::arguments_of(syntax::List<Expr> arguments) {
  using enum Expr::Kind;
  Value list = kNothing;
  for (const Expr& argument : arguments) {
    const Expr& given = argument.is(kKeyword) ? argument[0] : argument;
    // An overload may go by a literal.
    const bool is_literal = given.is(kConstant) || given.is(kString) || given.is(kNumber);
    const Value value =
        is_literal ? make(Term::Kind::kLiteral, kNothing, kNothing, given.text) : value_of(given);
    list = make(Term::Kind::kArgument, list, value,
                argument.is(kKeyword) || argument.is(kStarred) ? argument.text : "");
  }
  return list;
}

// Nothing where the arguments are ordinary ones, and have not been walked.
std::optional<Value> Walker::builtin_call(const Expr& expr) {
  const std::string_view name = last_name(expr[0]);
  const std::size_t count = expr.items.size() - 1;
  if (name == "super" && count == 0) {
    const Scope* scope = scope_;
    while (scope != nullptr && scope->kind != Scope::Kind::kClass) scope = scope->parent;
    return scope != nullptr ? make(Term::Kind::kSuper, scope->defined) : kUnknown;
  }
  if (count == 0 || expr[1].is(Expr::Kind::kStarred) || expr[1].is(Expr::Kind::kKeyword)) return std::nullopt;
  if (name == "getattr" && count >= 2) return asked_attribute(expr, count == 2);
  Value result = kForeign;
  const auto* special =
      std::ranges::find(kBuiltinOperators, name, &std::pair<std::string_view, std::string_view>::first);
  if (special != kBuiltinOperators.end()) {
    result = operate(expr[1], value_of(expr[1], Role::kRead), special->second);
  } else if (std::ranges::count(kCollectors, name) > 0) {
    result = make(Term::Kind::kSequence, items_of(expr[1]));
  } else if (name == "super") {
    result = make(Term::Kind::kSuper, value_of(expr[1], Role::kRead));
  } else if (name == "isinstance" || name == "issubclass" || name == "hasattr") {
    value_of(expr[1], Role::kRead);
  } else {
    return std::nullopt;
  }
  joined(expr.items.from(2), Role::kRead);
  return result;
}

std::optional<Value> Walker::standard_call(const Expr& expr, Value callee) {
  const std::string_view name = last_name(expr[0]);
  if (expr.items.size() < 2 || expr[1].is(Expr::Kind::kStarred) || expr[1].is(Expr::Kind::kKeyword))
    return std::nullopt;
  // Of unittest.mock, pytest-mock and pytest's monkeypatch.
  const bool patches_object =
      name == "object" && expr[0].is(Expr::Kind::kAttribute) && last_name(expr[0][0]) == "patch";
  if (name == "patch" || name == "setattr" || name == "delattr" || patches_object) {
    const bool is_required = keyword_argument(expr.items, "create") == nullptr &&
                             keyword_argument(expr.items, "raising") == nullptr;
    if (expr[1].is(Expr::Kind::kString) && is_required) named_by_text(expr[1]);
    const bool may_name_member = patches_object || (name != "patch" && callee == kUnknown);
    if (!may_name_member || expr.items.size() < 3 || name_in_string(expr[2]).empty()) return std::nullopt;
    asked_attribute(expr, is_required);
    return kUnknown;
  }
  if (callee != kForeign) return std::nullopt;
  // Nothing that is put into these comes out again.
  if (expr[0].is(Expr::Kind::kAttribute) && expr[0][0].is(Expr::Kind::kName) &&
      is_one_of(expr[0][0].text, {"re", "hashlib", "math", "time", "uuid", "base64"})) {
    joined(expr.items.from(1), Role::kPassed);
    return kForeign;
  }
  if (name == "import_module" && expr[1].is(Expr::Kind::kString)) return named_by_text(expr[1]);
  if (name == "cast" && expr.items.size() == 3) {
    joined(expr.items.from(1), Role::kRead);
    return promised(expr[1]);
  }
  if (name == "TypeVar") {
    joined(expr.items.from(1), Role::kRead);
    const Expr* bound = keyword_argument(expr.items, "bound");
    return make(Term::Kind::kType, bound != nullptr ? promised(*bound) : kUnknown);
  }
  if (name != "partial") return std::nullopt;
  const Path function = path_of(expr[1]);
  Value arguments = arguments_of(expr.items.from(2));
  for (const char* rest : {"*", "**"}) arguments = make(Term::Kind::kArgument, arguments, kNothing, rest);
  record(expr[1], function, Role::kCalled, arguments, &expr);
  return kUnknown;
}

// For a call whose first two arguments are an object and the name of one of its attributes.
Value Walker::asked_attribute(const Expr& expr, bool is_required) {
  const Value subject = value_of(expr[1], Role::kRead);
  joined(expr.items.from(2), Role::kRead);
  const std::string name = name_in_string(expr[2]);
  if (name.empty()) {
    record(expr, {subject}, Role::kDynamic);
    return kUnknown;
  }
  const Value value = attribute(subject, name);
  if (!is_required) return make(Term::Kind::kOptional, value);
  record(expr, {value, 1}, Role::kNamed);
  return value;
}

Value Walker::named_by_text(const Expr& literal) {
  const std::string name = name_in_string(literal);
  const Value value = name.empty() ? kUnknown : module_named(name, 0);
  record(literal, {value, static_cast<std::size_t>(std::ranges::count(name, '.'))}, Role::kNamed);
  return value;
}

}  // namespace gitapi::impact
