// What annotations and isinstance say that a value is.
#include <algorithm>
#include <array>

#include "gitapi/python/syntax/parse.h"
#include "gitapi/python/syntax/spelling.h"
#include "impact/uses/containers.h"
#include "impact/uses/walker.h"

namespace gitapi::impact {
namespace {

constexpr auto kTransparentTypes = std::to_array<std::string_view>(
    {"Annotated", "Final", "ClassVar", "Required", "NotRequired", "InitVar", "Awaitable"});

bool is_dotted(const Expr& expr) {
  return expr.is(Expr::Kind::kName) || (expr.is(Expr::Kind::kAttribute) && is_dotted(expr[0]));
}

}  // namespace

// Records the uses in an annotation, and gives the value that it promises.
Value Walker::annotation(const Expr& expr, bool is_evaluated) {
  if (!expr) return kNothing;
  if (is_evaluated && !has_lazy_annotations_) {
    value_of(expr, Role::kRead);
  } else {
    read_unevaluated(expr);
  }
  return promised(expr);
}

void Walker::read_unevaluated(const Expr& expr) {
  Context* const outer = context_;
  context_ = within({Context::Kind::kAnnotation, outer});
  value_of(expr, Role::kRead);
  context_ = outer;
}

Value Walker::promised(const Expr& expr) {
  using enum Expr::Kind;
  if (is_dotted(expr)) return instance_of(path_of(expr).value);
  if (expr.is(kSubscript) && is_dotted(expr[0])) return promised_by_subscript(expr);
  if (expr.is(kConstant) && expr.text == "None") return kNothing;
  if (expr.is(kBinary) && expr.text == "|") return promised_by_any(expr.items);
  if (!expr.is(kString)) return kUnknown;
  const syntax::Tree& quoted =
      quoted_.emplace_back(syntax::parse_expression(terms_.keep(syntax::string_value(expr))));
  return quoted.error || quoted.body.empty() ? kUnknown : promised(quoted.body[0].value);
}

Value Walker::promised_by_any(syntax::List<Expr> types) {
  Value all = kNothing;
  for (const Expr& type : types) all = terms_.join(all, promised(type));
  return all;
}

Value Walker::promised_by_subscript(const Expr& expr) {
  const Value generic = path_of(expr[0]).value;
  const syntax::List<Expr> parts = parts_of(expr[1]);
  if (parts.empty()) return kUnknown;
  if (!is_foreign(generic) && !terms_[generic].is(Term::Kind::kStarred)) {
    Value arguments = kNothing;
    for (const Expr& part : parts) arguments = make(Term::Kind::kArgument, arguments, promised(part));
    return instance_of(generic, arguments);
  }
  const std::string_view name = last_name(expr[0]);
  if (name == "Optional" || name == "Union") return promised_by_any(parts);
  if (std::ranges::count(kTransparentTypes, name) > 0) return promised(parts[0]);
  if (name == "type" || name == "Type") {
    const Term instance = terms_[promised(parts[0])];
    return instance.is(Term::Kind::kInstance) ? instance.base : kUnknown;
  }
  const Holding holding = holding_of(name, parts.size(), parts.back().text == "...");
  if (holding == Holding::kItems) return make(Term::Kind::kSequence, promised(parts[0]));
  return holding == Holding::kValues ? make(Term::Kind::kMapping, promised(parts[1])) : kUnknown;
}

// They are bound in the scope around the definition, which differs from Python only where one hides a name.
void Walker::bind_type_parameters(const syntax::Definition& definition) {
  for (const syntax::Parameter& parameter : definition.type_parameters) {
    read_unevaluated(parameter.annotation);
    read_unevaluated(parameter.default_value);
    const Value bound = parameter.annotation ? promised_by_any(parts_of(parameter.annotation)) : kUnknown;
    if (scope_->owner_of(parameter.name).first == nullptr ||
        terms_[look_up(parameter.name)].is(Term::Kind::kType))
      bind(parameter.name, make(Term::Kind::kType, bound));
  }
}

void Walker::narrow(const Expr& test, bool holds, Narrowing& narrowing) {
  using enum Expr::Kind;
  if (test.is(kUnary) && test.text == "not") return narrow(test[0], !holds, narrowing);
  if (test.is(kBoolean) && (test.text == "and") == holds) {
    for (const Expr& part : test.items) narrow(part, holds, narrowing);
  }
  if (holds && test.is(kCall) && test[0].is_name("isinstance") && test.items.size() == 3)
    narrow_to(test[1], promised_by_any(parts_of(test[2])), narrowing);
}

void Walker::narrow_to(const Expr& subject, Value value, Narrowing& narrowing) {
  const std::size_t number = subject.is(Expr::Kind::kName) ? scope_->number_of(subject.text) : Scope::kAbsent;
  if (number == Scope::kAbsent || value == kUnknown || value == kNothing) return;
  narrowing.push_back({number, scope_->value(number), value});
  scope_->value(number) = value;
}

void Walker::widen(const Narrowing& narrowing) {
  for (auto one = narrowing.rbegin(); one != narrowing.rend(); ++one) {
    if (scope_->value(one->variable) == one->after) scope_->value(one->variable) = one->before;
  }
}

}  // namespace gitapi::impact
