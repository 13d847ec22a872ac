#include "python/names/outline/conditions.h"

#include <string>

#include "gitapi/model/text.h"
#include "gitapi/python/syntax/spelling.h"

namespace gitapi::python::names {
namespace {

using enum Holds;

Holds when_flag_holds(std::string_view name) {
  if (name == "TYPE_CHECKING" || name == "MYPY") return kForCheckers;
  std::string word = replaced(lower_case(name), "_", "");
  if (word.starts_with("is")) word.erase(0, 2);
  if (word.starts_with("py2")) return kOnOldPython;
  if (word.starts_with("py3")) return kOnNewPython;
  return is_one_of(word, {"win", "win32", "windows", "pypy", "jython"}) ? kSeldom : kUnknown;
}

Holds when_platform_is(const Expr& name) {
  if (!name.is(ExprKind::kString)) return kUnknown;
  const std::string word = lower_case(syntax::string_value(name));
  return word.starts_with("linux") || word == "posix" || word == "cpython" ? kUsually : kSeldom;
}

bool names_platform(const Expr& expr) {
  const std::string name = syntax::dotted_name(expr.is(ExprKind::kCall) ? expr[0] : expr);
  return is_one_of(name, {"sys.platform", "os.name", "platform.system", "platform.python_implementation"});
}

Holds when_comparison_holds(const Expr& left, std::string_view sign, const Expr& right) {
  const bool is_equality = sign == "==" || sign == "!=";
  const auto by_sign = [&](Holds if_equal) { return sign == "==" ? if_equal : opposite(if_equal); };
  if (is_equality && left.is_name("__name__") && right.is(ExprKind::kString))
    return syntax::string_value(right) == "__main__" ? by_sign(kNever) : kUnknown;
  if (is_equality && names_platform(left)) return by_sign(when_platform_is(right));
  const Expr& version =
      left.is(ExprKind::kAttribute) && left.text == "major" ? left[0] : without_subscript(left);
  if (last_name(version) != "version_info") return kUnknown;
  if (is_equality) return by_sign(right.text == "3" ? kOnNewPython : kOnOldPython);
  return sign.starts_with('>') ? kOnNewPython : sign.starts_with('<') ? kOnOldPython : kUnknown;
}

// One operand that is seldom true decides an `and`, and one that is usually true an `or`.
Holds when_all_hold(List<Expr> operands, bool negated) {
  for (const Expr& operand : operands) {
    const Holds holds = negated ? opposite(when_holds(operand)) : when_holds(operand);
    if (holds == kNever || holds == kForCheckers || holds == kOnOldPython || holds == kSeldom) return holds;
  }
  return kUnknown;
}

}  // namespace

bool is_likely(Holds holds) {
  return holds == kAlways || holds == kAtRunTime || holds == kOnNewPython || holds == kUsually;
}

Holds opposite(Holds holds) {
  return holds == kUnknown ? holds : static_cast<Holds>(static_cast<int>(holds) ^ 1);
}

Holds when_holds(const Expr& condition) {
  switch (condition.kind) {
    case ExprKind::kName:
    case ExprKind::kAttribute:
      return when_flag_holds(condition.text);
    case ExprKind::kConstant:
      // `if False:` hid imports for type checkers before TYPE_CHECKING did.
      return condition.text == "True" ? kAlways : condition.text == "False" ? kForCheckers : kUnknown;
    case ExprKind::kUnary:
      return condition.text == "not" ? opposite(when_holds(condition[0])) : kUnknown;
    case ExprKind::kBoolean:
      return condition.text == "and" ? when_all_hold(condition.items, false)
                                     : opposite(when_all_hold(condition.items, true));
    case ExprKind::kCompare:
      return condition.items.size() == 3
                 ? when_comparison_holds(condition[0], condition[1].text, condition[2])
                 : kUnknown;
    case ExprKind::kCall:
      if (called_name(condition) != "startswith" || condition.items.size() != 2) return kUnknown;
      return condition[0].is(ExprKind::kAttribute) && names_platform(condition[0][0])
                 ? when_platform_is(condition[1])
                 : kUnknown;
    default:
      return kUnknown;
  }
}

}  // namespace gitapi::python::names
