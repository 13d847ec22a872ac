// Follows names through the statements that do not branch.
#include <algorithm>
#include <utility>

#include "impact/uses/walker.h"

namespace gitapi::impact {
namespace {

bool is_display(const Expr& expr) {
  return (expr.is(Expr::Kind::kTuple) || expr.is(Expr::Kind::kList)) &&
         std::ranges::count(expr.items, Expr::Kind::kStarred, &Expr::kind) == 0;
}

bool is_union(const Expr& expr) {
  return expr.is(Expr::Kind::kSubscript) &&
         (last_name(expr[0]) == "Optional" || last_name(expr[0]) == "Union");
}

}  // namespace

bool Walker::block(Block statements) {
  if (statements.empty()) return false;
  const std::uint32_t outer_end = std::exchange(block_end_, statements.back().span.end);
  bool ended = false;
  for (const Stmt& stmt : statements) {
    line_ = stmt.line;
    ended |= statement(stmt);
  }
  block_end_ = outer_end;
  return ended;
}

bool Walker::statement(const Stmt& stmt) {
  using enum Stmt::Kind;
  switch (stmt.kind) {
    case kExpr:
      value_of(stmt.value, Role::kRead);
      break;
    case kAssign:
      on_assign(stmt);
      break;
    case kAugmented:
      on_augmented(stmt);
      break;
    case kAnnotated:
      on_annotated(stmt);
      break;
    case kTypeAlias:
      bind_type_parameters(*stmt.definition);
      bind(stmt.definition->name, make(Term::Kind::kType, annotation(stmt.value, false)));
      break;
    case kImport:
    case kImportFrom:
      on_import(stmt);
      break;
    case kFunction:
      on_function(stmt);
      break;
    case kClass:
      on_class(stmt);
      break;
    case kIf:
      return on_if(stmt.clauses);
    case kWhile:
    case kFor:
      on_loop(stmt);
      break;
    case kWith:
      on_with(stmt);
      break;
    case kTry:
      return on_try(stmt);
    case kMatch:
      return on_match(stmt);
    case kReturn: {
      const Value value = value_of(stmt.value);
      returned_ = terms_.join(returned_, value);
      return true;
    }
    case kDelete:
      for (const Expr& target : stmt.operands) on_delete(target);
      break;
    case kAssert: {
      joined(stmt.operands, Role::kRead);
      Narrowing lasting;
      narrow(stmt.operands[0], true, lasting);
      break;
    }
    case kGlobal:
    case kNonlocal:
      on_declaration(stmt);
      break;
    case kBreak:
    case kContinue:
      merge_into(jumped_, scope_->values, terms_);
      return true;
    default:
      joined(stmt.operands, Role::kPassed);
  }
  return stmt.is(kRaise);
}

void Walker::on_assign(const Stmt& stmt) {
  const Expr& first = stmt.operands[0];
  if (stmt.operands.size() == 1 && is_display(first) && is_display(stmt.value) &&
      first.items.size() == stmt.value.items.size()) {
    Values values;
    for (const Expr& item : stmt.value.items) values.push_back(value_of(item, Role::kRead));
    for (std::size_t at = 0; at < values.size(); ++at) assign(first[at], values[at]);
    return;
  }
  Value value = is_display(first)
                    ? items_of(stmt.value)
                    : value_of(stmt.value, first.is(Expr::Kind::kSubscript) ? Role::kPassed : Role::kRead);
  if (is_display(first)) value = kUnknown;
  if (is_union(stmt.value)) value = make(Term::Kind::kType, promised(stmt.value));
  if (scope_ == &module()) guards_.note_assignment(first, stmt.value);
  if (value > kForeign && guards_.is_decided_by_version(context_)) value = make(Term::Kind::kOptional, value);
  for (const Expr& target : stmt.operands) assign(target, value);
}

void Walker::on_annotated(const Stmt& stmt) {
  const Expr& target = stmt.operands[0];
  const Value given = value_of(stmt.value, Role::kRead);
  const Value declared = annotation(stmt.operands[1], scope_->kind != Scope::Kind::kFunction);
  if (last_name(stmt.operands[1]) == "TypeAlias")
    return assign(target, make(Term::Kind::kType, promised(stmt.value)));
  // A class or a dotted name is more exact than its declared type, and a call or a display is less so.
  const bool is_named = !last_name(stmt.value).empty() && given > kForeign;
  const bool is_made = terms_[given].is(Term::Kind::kInstance);
  const Value value = is_named || is_made || declared <= kForeign ? given : declared;
  if (stmt.value || declared > kForeign || scope_->kind == Scope::Kind::kFunction)
    assign(target, value == kNothing ? declared : value);
}

void Walker::on_delete(const Expr& target) {
  if (target.is(Expr::Kind::kName)) {
    const std::size_t number = scope_->add(target.text);
    scope_->value(number) = kNothing;
    scope_->variables[number].is_deleted = true;
    scope_->variables[number].is_hidden = scope_->kind == Scope::Kind::kClass;
  } else if (target.is(Expr::Kind::kSubscript)) {
    operate(target[0], value_of(target[0], Role::kRead), "__delitem__");
    value_of(target[1], Role::kRead);
  } else if (target.is(Expr::Kind::kAttribute)) {
    value_of(target, Role::kRead);
  } else {
    for (const Expr& item : target.items) on_delete(item);
  }
}

void Walker::on_declaration(const Stmt& stmt) {
  if (scope_ == &module()) return;
  for (const Expr& name : stmt.operands) {
    Scope* owner = &module();
    if (stmt.is(Stmt::Kind::kNonlocal)) {
      const auto [found, number] = scope_->owner_of(name.text);
      if (found == nullptr || found == scope_) continue;
      owner = found->variables[number].declared != nullptr ? found->variables[number].declared : found;
    }
    scope_->variables[scope_->add(name.text)].declared = owner;
  }
}

void Walker::on_with(const Stmt& stmt) {
  for (const Expr& item : stmt.clauses[0].value.items) {
    const Expr& manager = item.is(Expr::Kind::kAs) ? item[0] : item;
    const Value value = value_of(manager, Role::kRead);
    const Value entered = operate(manager, value, stmt.is_async ? "__aenter__" : "__enter__");
    operate(manager, value, stmt.is_async ? "__aexit__" : "__exit__");
    if (item.is(Expr::Kind::kAs)) assign(item[1], entered);
  }
  block(stmt.clauses[0].body);  // the manager may swallow what the body raises
}

}  // namespace gitapi::impact
