// Gives each expression its value, and records the uses in it.
#include <algorithm>

#include "impact/uses/walker.h"

namespace gitapi::impact {

Value Walker::value_of(const Expr& expr, Role role) {
  using enum Expr::Kind;
  switch (expr.kind) {
    case kAbsent:
    case kOperator:
      return kNothing;
    case kName:
    case kAttribute: {
      const Path path = path_of(expr);
      record(expr, path, role);
      return path.value;
    }
    case kConstant:
    case kNumber:
    case kString:
    case kBytes:
      return expr.text == "None" ? kNothing : kForeign;
    case kFormatted:
    case kSlice:
      joined(expr.items, Role::kRead);
      return kForeign;
    case kCall:
      return call(expr);
    case kTuple:
    case kList:
    case kSet:
      return make(Term::Kind::kSequence, joined(expr.items, Role::kPassed));
    case kDict:
      return make(Term::Kind::kMapping, joined(expr.items, Role::kPassed));
    case kPair:
      value_of(expr[0]);
      return value_of(expr[1]);
    case kStarred:
      if (expr.text == "*") return items_of(expr[0]);
      value_of(expr[0], Role::kRead);
      return kUnknown;
    case kSubscript:
    case kUnary:
    case kBinary:
    case kCompare:
      return operation(expr);
    case kBoolean:
    case kConditional:
      return choice(expr, role);
    case kLambda:
      defer({.lambda = &expr, .parameters = parameter_values(expr.parameters)});
      return kForeign;
    case kNamed:
      return named(expr);
    case kAwait: {
      const Value awaited = value_of(expr[0], Role::kRead);
      operate(expr[0], awaited, "__await__");
      return awaited;  // a coroutine's result is taken for the value of its call
    }
    case kYield: {
      const Value item = expr.text == "yield" ? value_of(expr[0]) : items_of(expr[0]);
      yielded_ = terms_.join(yielded_, item);
      return kUnknown;
    }
    case kComprehension:
      return comprehension(expr);
    default:
      joined(expr.items, Role::kPassed);
      return kUnknown;
  }
}

Value Walker::joined(syntax::List<Expr> items, Role role) {
  Value all = kNothing;
  for (const Expr& item : items) all = terms_.join(all, value_of(item, role));
  return all;
}

// Records the uses inside the expression, but not the dotted name that it ends with.
Walker::Path Walker::path_of(const Expr& expr) {
  if (expr.is(Expr::Kind::kName)) return {look_up(expr.text)};
  if (!expr.is(Expr::Kind::kAttribute)) return {value_of(expr, Role::kRead)};
  const Path base = path_of(expr[0]);
  return {attribute(base.value, expr.text), base.written + 1};
}

// For `a or b` and `a if test else b`.
Value Walker::choice(const Expr& expr, Role role) {
  Context* const outer = context_;
  const bool is_conditional = expr.is(Expr::Kind::kConditional);
  const Expr& test = expr[is_conditional ? 1 : 0];
  const std::size_t first_use = sites_.size();
  const Value tested = value_of(test, is_conditional ? Role::kRead : role);
  const bool tries_library = uses_library_from(first_use);
  Value all = is_conditional ? kNothing : tested;
  Narrowing narrowing;
  for (std::size_t at = is_conditional ? 0 : 1; at < expr.items.size(); at += is_conditional ? 2 : 1) {
    const bool holds = is_conditional ? at == 0 : expr.text == "and";
    context_ = within({Context::Kind::kTest, outer, !holds, &test, nullptr, tries_library});
    narrow(is_conditional ? test : expr[at - 1], holds, narrowing);
    all = terms_.join(all, value_of(expr[at], role));
    if (is_conditional) widen(narrowing);
  }
  widen(narrowing);
  context_ = outer;
  return all;
}

Value Walker::comprehension(const Expr& expr) {
  Scope* const outer = scope_;
  Narrowing narrowing;
  for (const Expr& loop : expr.items.from(1)) {
    const Value item = items_of(loop[1], loop.text != "for");
    if (scope_ == outer) enter(Scope::Kind::kComprehension, &expr, outer);
    assign(loop[0], item);
    for (const Expr& condition : loop.items.from(2)) {
      value_of(condition, Role::kRead);
      narrow(condition, true, narrowing);
    }
  }
  const Value item = value_of(expr[0]);
  scope_ = outer;
  return make(expr.text == "dict" ? Term::Kind::kMapping : Term::Kind::kSequence, item);
}

Value Walker::named(const Expr& expr) {
  const Value value = value_of(expr[1], Role::kRead);
  Scope* const inner = scope_;
  while (scope_->kind == Scope::Kind::kComprehension) scope_ = scope_->parent;
  bind(expr[0].text, value);
  scope_ = inner;
  return value;
}

void Walker::assign(const Expr& target, Value value) {
  using enum Expr::Kind;
  if (target.is(kName)) {
    bind(target.text, value);
  } else if (target.is(kAttribute)) {
    const Path base = path_of(target[0]);
    record(target, {attribute(base.value, target.text), base.written + 1}, Role::kStored);
    store(target, base.value, value);
  } else if (target.is(kSubscript)) {
    operate(target[0], value_of(target[0], Role::kRead), "__setitem__");
    value_of(target[1], Role::kRead);
    add_item(target[0], value);
  } else {
    for (const Expr& item : target.items) assign(item, kUnknown);
  }
}

void Walker::store(const Expr& target, Value base, Value value) {
  const Term& holder = terms_[base];
  const Term& type = holder.is(Term::Kind::kInstance) ? terms_[holder.base] : holder;
  if (!type.is(Term::Kind::kClass)) return;
  ScannedClass& owner = scan_.classes[type.other];
  Value& known = (&type == &holder ? owner.members : owner.fields)[terms_.keep(target.text)];
  known = terms_.join(known, value);
}

// After `boxes.append(box)` or `self.boxes[key] = box`, a list or dict that the code made holds that too.
void Walker::add_item(const Expr& container, Value item) {
  if (item == kNothing || item == kForeign) return;
  if (container.is(Expr::Kind::kAttribute) && container[0].is(Expr::Kind::kName))
    return store(container, look_up(container[0].text), make(Term::Kind::kItem, item));
  const std::size_t number =
      container.is(Expr::Kind::kName) ? scope_->number_of(container.text) : Scope::kAbsent;
  if (number == Scope::kAbsent) return;
  const Term held = terms_[scope_->value(number)];
  if (held.is(Term::Kind::kSequence) || held.is(Term::Kind::kMapping))
    scope_->value(number) = make(held.kind, terms_.join(held.base, item));
}

}  // namespace gitapi::impact
