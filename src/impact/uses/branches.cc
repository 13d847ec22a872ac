// Follows names through conditions, loops, handlers and patterns.
#include <utility>

#include "impact/uses/walker.h"

namespace gitapi::impact {
namespace {

using ClauseKind = syntax::Clause::Kind;

// Each second round doubles the work on the loops inside it.
constexpr int kMostRepeats = 2;

}  // namespace

// Goes on from the branch at hand and another, or from the one of them that reaches its end.
bool Walker::after_either(Values other, bool other_ended, bool ended) {
  if (ended == other_ended) merge_into(other, scope_->values, terms_);
  if (ended || !other_ended) scope_->values = std::move(other);
  return ended && other_ended;
}

bool Walker::on_if(syntax::List<syntax::Clause> clauses) {
  Context* const outer = context_;
  Values merged;
  bool all_ended = true;
  bool is_exhausted = false;
  Narrowing otherwise;
  for (const syntax::Clause& clause : clauses) {
    if (clause.kind == ClauseKind::kElse) break;
    const Expr& test = clause.value;
    line_ = clause.line;
    const std::size_t first_use = sites_.size();
    value_of(test, Role::kRead);
    Context branch{Context::Kind::kTest, context_, false, &test, nullptr, uses_library_from(first_use)};
    Values before = scope_->values;
    context_ = within(branch);
    Narrowing narrowing;
    narrow(test, true, narrowing);
    const bool ended = block(clause.body) || is_exhausted || test.text == "False" || test.text == "0";
    widen(narrowing);
    if (!ended) widen(otherwise);
    if (!ended) merge_into(merged, scope_->values, terms_);
    all_ended &= ended;
    is_exhausted |= test.text == "True" || test.text == "1";
    scope_->values = std::move(before);
    narrow(test, false, otherwise);
    branch.is_fallback = true;
    context_ = within(branch);
  }
  const bool ended = (clauses.back().kind == ClauseKind::kElse && block(clauses.back().body)) || is_exhausted;
  context_ = outer;
  if (all_ended) return ended;  // so what the conditions ruled out stays ruled out
  widen(otherwise);
  return after_either(std::move(merged), false, ended);
}

// Walks the body again where one round changes what the next one reads.
void Walker::on_loop(const Stmt& stmt) {
  const syntax::Clause& loop = stmt.clauses[0];
  const Value item = stmt.is(Stmt::Kind::kFor) ? items_of(loop.value, stmt.is_async) : kNothing;
  const std::size_t uses = sites_.size();
  const std::size_t functions = deferred_.size();
  Values outer_jumps = std::exchange(jumped_, {});
  const auto walk_round = [&] {
    const std::uint32_t start = ++clock_;
    const Values before = scope_->values;
    line_ = stmt.line;
    if (stmt.is(Stmt::Kind::kFor)) {
      assign(loop.target, item);
    } else {
      value_of(loop.value, Role::kRead);
    }
    block(loop.body);
    merge_into(scope_->values, jumped_, terms_);
    Values after = std::exchange(scope_->values, before);
    merge_into(scope_->values, after, terms_);
    for (std::size_t at = 0; at < before.size(); ++at) {
      if (scope_->values[at] != before[at] && scope_->variables[at].read_at >= start) return true;
    }
    return false;
  };
  if (walk_round() && repeats_ < kMostRepeats) {
    forget_uses_from(uses);
    deferred_.resize(functions);
    ++repeats_;
    walk_round();
    --repeats_;
  }
  jumped_ = std::move(outer_jumps);
  if (stmt.clauses.size() == 1) return;
  Values broken_off = scope_->values;
  after_either(std::move(broken_off), false, block(stmt.clauses[1].body));
}

bool Walker::on_try(const Stmt& stmt) {
  Context* const outer = context_;
  const std::size_t tried = sites_.size();
  Values interrupted = scope_->values;
  context_ = within({Context::Kind::kTry, outer, false, nullptr, &stmt});
  bool ended = block(stmt.clauses[0].body);
  const Context handling{Context::Kind::kTry, outer, true, nullptr, &stmt, uses_library_from(tried)};
  merge_into(interrupted, scope_->values, terms_);
  context_ = outer;
  record_caught(stmt, tried);
  for (const syntax::Clause& clause : stmt.clauses) {
    if (clause.kind == ClauseKind::kElse) ended |= block(clause.body);
  }
  for (const syntax::Clause& clause : stmt.clauses) {
    if (clause.kind != ClauseKind::kExcept) continue;
    Values so_far = std::exchange(scope_->values, interrupted);
    if (clause.target) assign(clause.target, promised_by_any(parts_of(clause.value)));
    context_ = within(handling);
    const bool handler_ended = block(clause.body);
    context_ = outer;
    ended = after_either(std::move(so_far), ended, handler_ended);
  }
  return (stmt.clauses.back().kind == ClauseKind::kFinally && block(stmt.clauses.back().body)) || ended;
}

void Walker::record_caught(const Stmt& stmt, std::size_t tried) {
  Value all = kNothing;
  std::vector<std::pair<const Expr*, Value>> caught;
  for (const syntax::Clause& clause : stmt.clauses) {
    if (clause.kind != ClauseKind::kExcept) continue;
    for (const Expr& type : parts_of(clause.value)) {
      const Value value = type ? value_of(type, Role::kRead)
                               : make(Term::Kind::kBuiltin, kNothing, kNothing, "BaseException");
      all = make(Term::Kind::kArgument, all, value);
      if (type && value > kForeign) caught.emplace_back(&type, value);
    }
  }
  for (const auto& [type, value] : caught) {
    record({.value = value,
            .arguments = all,
            .line = type->line,
            .tried = static_cast<std::uint32_t>(tried),
            .role = Role::kCaught},
           {.node = type});
  }
}

bool Walker::on_match(const Stmt& stmt) {
  const Value subject = value_of(stmt.value, Role::kRead);
  const Values before = scope_->values;
  for (const syntax::Clause& clause : stmt.clauses) {
    Values so_far = std::exchange(scope_->values, before);
    Narrowing narrowing;
    narrow_to(stmt.value, pattern(clause.target, subject), narrowing);
    value_of(clause.value, Role::kRead);
    const bool ended = block(clause.body);
    widen(narrowing);
    after_either(std::move(so_far), false, ended);
  }
  return false;
}

// Gives what the subject is where it matches.
Value Walker::pattern(const Expr& expr, Value subject) {
  using enum Expr::Kind;
  if (expr.is(kName)) {
    bind(expr.text, subject);
  } else if (expr.is(kAttribute)) {
    value_of(expr, Role::kRead);
  } else if (expr.is(kAs)) {
    subject = pattern(expr[0], subject);
    assign(expr[1], subject);
  } else if (expr.is(kCall)) {
    subject = instance_of(value_of(expr[0], Role::kRead));
    for (const Expr& part : expr.items.from(1)) {
      const Value member = part.is(kKeyword) ? attribute(subject, part.text) : kUnknown;
      record(part, {member, 1}, Role::kNamed);
      pattern(part.is(kKeyword) ? part[0] : part, member);
    }
  } else {
    for (const Expr& part : expr.items) pattern(part, kUnknown);
  }
  return subject;
}

}  // namespace gitapi::impact
