// The special methods that Python calls for operators and statements.
#include <algorithm>
#include <array>

#include "impact/uses/walker.h"

namespace gitapi::impact {
namespace {

struct OperatorMethods {
  std::string_view sign;
  std::string_view left;
  std::string_view right;  // where the left operand does not know the right one
};

constexpr auto kBinaryOperators = std::to_array<OperatorMethods>({
    {"+", "__add__", "__radd__"},        {"-", "__sub__", "__rsub__"},
    {"*", "__mul__", "__rmul__"},        {"/", "__truediv__", "__rtruediv__"},
    {"%", "__mod__", "__rmod__"},        {"//", "__floordiv__", "__rfloordiv__"},
    {"**", "__pow__", "__rpow__"},       {"@", "__matmul__", "__rmatmul__"},
    {"&", "__and__", "__rand__"},        {"|", "__or__", "__ror__"},
    {"^", "__xor__", "__rxor__"},        {"<<", "__lshift__", "__rlshift__"},
    {">>", "__rshift__", "__rrshift__"}, {"==", "__eq__", "__eq__"},
    {"!=", "__eq__", "__eq__"},          {"<", "__lt__", "__gt__"},
    {">", "__gt__", "__lt__"},           {"<=", "__le__", "__ge__"},
    {">=", "__ge__", "__le__"},
});

}  // namespace

Value Walker::operate(const Expr& operand, Value value, std::string_view method) {
  if (value == kUnknown || is_foreign(value)) return kUnknown;
  const Value bound = attribute(value, method);
  const Term::Kind kind = terms_[value].kind;
  if (kind != Term::Kind::kSequence && kind != Term::Kind::kMapping)
    record(operand, {bound, 1}, Role::kOperator);
  return result_of(bound);
}

Value Walker::binary(const Expr& left, Value first, std::string_view sign, const Expr& right, Value second) {
  if (sign == "in" || sign == "not in") operate(right, second, "__contains__");
  const auto* found = std::ranges::find(kBinaryOperators, sign, &OperatorMethods::sign);
  if (found == kBinaryOperators.end()) return kForeign;
  if (first != kForeign) return operate(left, first, found->left);
  // A string formats what follows its %, and asks nothing of it.
  return second == kForeign || left.is(Expr::Kind::kString) ? kForeign : operate(right, second, found->right);
}

Value Walker::operation(const Expr& expr) {
  using enum Expr::Kind;
  Value value = value_of(expr[0], expr.is(kSubscript) ? Role::kSubscripted : Role::kRead);
  if (expr.is(kSubscript)) {
    value_of(expr[1], Role::kRead);
    const Value item = operate(expr[0], value, "__getitem__");
    return expr[1].is(kSlice) ? kUnknown : item;
  }
  if (expr.is(kUnary)) {
    const std::string_view method = expr.text == "-"   ? "__neg__"
                                    : expr.text == "+" ? "__pos__"
                                                       : "__invert__";
    return expr.text == "not" || expr.text == "`" || value == kForeign ? kForeign
                                                                       : operate(expr[0], value, method);
  }
  if (expr.is(kBinary)) {
    for (const Expr& right : expr.items.from(1))
      value = binary(expr[0], value, expr.text, right, value_of(right, Role::kRead));
    return value;
  }
  Value result = kUnknown;
  for (std::size_t at = 2; at < expr.items.size(); at += 2) {
    const Value right = value_of(expr[at], Role::kRead);
    result = binary(expr[at - 2], value, expr[at - 1].text, expr[at], right);
    value = right;
  }
  return result;
}

void Walker::on_augmented(const Stmt& stmt) {
  const Expr& target = stmt.operands[0];
  const Value before = value_of(target, Role::kRead);
  value_of(stmt.value, Role::kRead);
  const auto* found =
      std::ranges::find(kBinaryOperators, stmt.text.substr(0, stmt.text.size() - 1), &OperatorMethods::sign);
  Value after = kUnknown;
  if (found != kBinaryOperators.end())
    after = operate(target, before, "__i" + std::string(found->left.substr(2)));
  if (target.is(Expr::Kind::kName)) bind(target.text, after);
}

// What a loop over the expression gives.
Value Walker::items_of(const Expr& iterable, bool is_async) {
  if (iterable.is(Expr::Kind::kTuple) || iterable.is(Expr::Kind::kList))
    return joined(iterable.items, Role::kRead);
  const Value value = value_of(iterable, Role::kRead);
  if (terms_[value].is(Term::Kind::kSequence) && terms_[value].base != kNothing) return terms_[value].base;
  const Value iterator = operate(iterable, value, is_async ? "__aiter__" : "__iter__");
  return iterator == kUnknown ? kUnknown
                              : result_of(attribute(iterator, is_async ? "__anext__" : "__next__"));
}

}  // namespace gitapi::impact
