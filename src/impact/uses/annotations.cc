// What annotations and isinstance say that a value is.
#include <string>
#include <utility>

#include "gitapi/python/syntax/parse.h"
#include "gitapi/python/syntax/spelling.h"
#include "impact/uses/containers.h"
#include "impact/uses/walker.h"

namespace gitapi::impact {
namespace {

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
  const std::string name(last_name(expr[0]));
  if (name == "Literal") return kForeign;
  // These are variables themselves, and take no arguments.
  if (python::named_type("typing." + name)->kind == python::Type::Kind::kVariable) return kUnknown;
  // Each part stands in the type as a variable, named by its position.
  std::vector<python::SharedType> variables;
  variables.reserve(parts.size());
  for (const Expr& part : parts) {
    variables.push_back(
        python::make_type(part.text == "..." ? python::Type::Kind::kEllipsis : python::Type::Kind::kVariable,
                          std::to_string(variables.size())));
  }
  return promised_by_standard(
      *python::named_type((name == "InitVar" ? "dataclasses." : "typing.") + name, std::move(variables)),
      parts);
}

Value Walker::promised_by_standard(const python::Type& type, syntax::List<Expr> parts) {
  if (type.kind == python::Type::Kind::kVariable) return promised(parts[std::stoul(type.name)]);
  if (type.kind == python::Type::Kind::kNone || type.kind == python::Type::Kind::kUnion) {
    Value all = kNothing;
    for (const python::SharedType& member : type.arguments)
      all = terms_.join(all, promised_by_standard(*member, parts));
    return all;
  }
  const Holding holding = holding_of(type);
  if (holding.held == nullptr || holding.kind == Holding::Kind::kResult) return kUnknown;
  const Value held = promised_by_standard(*holding.held, parts);
  if (holding.kind == Holding::Kind::kAwaited) return held;
  if (holding.kind == Holding::Kind::kClass)
    return terms_[held].is(Term::Kind::kInstance) ? terms_[held].base : kUnknown;
  return make(holding.kind == Holding::Kind::kItems ? Term::Kind::kSequence : Term::Kind::kMapping, held);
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
