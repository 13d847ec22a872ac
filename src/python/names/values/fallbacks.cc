#include "python/names/values/fallbacks.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "gitapi/python/syntax/spelling.h"
#include "gitapi/python/syntax/walk.h"
#include "python/names/values/inner_functions.h"

namespace gitapi::python::names {
namespace {

bool is_warning(const Stmt& stmt) {
  return stmt.is(StmtKind::kExpr) && contains(called_name(stmt.value), "warn");
}

std::vector<const Stmt*> without_warnings(List<Stmt> block) {
  std::vector<const Stmt*> kept;
  for (const Stmt& stmt : block) {
    if (!is_warning(stmt) && !stmt.is(StmtKind::kPass)) kept.push_back(&stmt);
  }
  return kept;
}

// Follows a body as it runs where the parameter has its default.
class FallbackFinder {
 public:
  explicit FallbackFinder(const syntax::Parameter& param)
      : name_(param.name), default_(syntax::spell(param.default_value)) {}

  const Expr* find(List<Stmt> body) {
    follow(body);
    return is_sound_ ? fallback_ : nullptr;
  }

 private:
  // Nothing where the condition is no test for the default.
  std::optional<bool> truth_of(const Expr& condition) const {
    if (condition.is_name(name_) && default_ == "None") return false;
    if (condition.is(ExprKind::kUnary) && condition.text == "not") {
      const std::optional<bool> inner = truth_of(condition[0]);
      return inner ? std::optional(!*inner) : std::nullopt;
    }
    if (!condition.is(ExprKind::kCompare) || condition.items.size() != 3 || !condition[0].is_name(name_) ||
        syntax::spell(condition[2]) != default_ ||
        !is_one_of(condition[1].text, {"is", "==", "is not", "!="}))
      return std::nullopt;
    return is_one_of(condition[1].text, {"is", "=="});
  }

  void supply(const Expr& value) {
    is_sound_ = is_sound_ && count_mentions(value, name_) == 0 &&
                (fallback_ == nullptr || syntax::spell(*fallback_) == syntax::spell(value));
    fallback_ = &value;
  }

  // What runs for the default must be what runs for a given value, with the fallback in its place.
  void match(const Expr& for_value, const Expr& for_default) {
    if (for_value.is_name(name_)) return supply(for_default);
    if (count_mentions(for_value, name_) == 0) {
      is_sound_ =
          is_sound_ &&
          (for_value ? for_default && syntax::spell(for_value) == syntax::spell(for_default) : !for_default);
      return;
    }
    is_sound_ = is_sound_ && for_value.kind == for_default.kind && for_value.text == for_default.text &&
                for_value.items.size() == for_default.items.size();
    for (std::size_t i = 0; is_sound_ && i < for_value.items.size(); ++i) match(for_value[i], for_default[i]);
  }

  void match(const Stmt* for_value, const Stmt* for_default) {
    is_sound_ = is_sound_ && for_value->kind == for_default->kind && for_value->text == for_default->text &&
                for_value->clauses.empty() && for_value->definition == nullptr &&
                for_value->operands.size() == for_default->operands.size();
    for (std::size_t i = 0; is_sound_ && i < for_value->operands.size(); ++i)
      match(for_value->operands[i], for_default->operands[i]);
    match(for_value->value, for_default->value);
  }

  void read(const Expr& whole) {
    syntax::walk(whole, [&](const Expr& expr) {
      const bool is_or = expr.is(ExprKind::kBoolean) && expr.text == "or" && expr.items.size() == 2 &&
                         expr[0].is_name(name_) && default_ == "None";
      const std::optional<bool> truth = expr.is(ExprKind::kConditional) ? truth_of(expr[1]) : std::nullopt;
      if (is_or) supply(expr[1]);
      if (truth) match(expr[*truth ? 2 : 0], expr[*truth ? 0 : 2]);
      is_sound_ = is_sound_ && !expr.is_name(name_);
      return !is_or && !truth;
    });
  }

  bool rebinds(const Stmt& stmt) const {
    return stmt.is(StmtKind::kAssign) && stmt.operands.size() == 1 && stmt.operands[0].is_name(name_);
  }

  // These two give whether the parameter no longer holds its default afterwards.
  bool follow_test(const Stmt& stmt, bool truth) {
    const List<Stmt> rest = stmt.clauses.size() > 1 ? stmt.clauses[1].body : List<Stmt>();
    const std::vector<const Stmt*> for_default = without_warnings(truth ? stmt.clauses[0].body : rest);
    // The other branches may check a value that was passed.
    if (for_default.size() == 1 && rebinds(*for_default[0]) &&
        (truth || stmt.clauses[1].kind == syntax::Clause::Kind::kElse)) {
      supply(for_default[0]->value);
      return true;
    }
    const std::vector<const Stmt*> for_value = without_warnings(truth ? rest : stmt.clauses[0].body);
    is_sound_ = is_sound_ && for_value.size() == for_default.size() &&
                (stmt.clauses.size() == 1 || stmt.clauses[1].kind == syntax::Clause::Kind::kElse);
    for (std::size_t i = 0; is_sound_ && i < for_value.size(); ++i) match(for_value[i], for_default[i]);
    return false;
  }

  bool follow(List<Stmt> block) {
    for (const Stmt& stmt : block) {
      if (rebinds(stmt)) {
        read(stmt.value);
        return true;
      }
      if (const std::optional<bool> truth =
              stmt.is(StmtKind::kIf) ? truth_of(stmt.clauses[0].value) : std::nullopt) {
        if (follow_test(stmt, *truth)) return true;
        continue;
      }
      syntax::for_each_expression(stmt, [&](const Expr& expr) { read(expr); });
      // A block may not run, so what follows it must still test for the default.
      for (const syntax::Clause& clause : stmt.clauses) follow(clause.body);
      if (stmt.definition != nullptr)
        is_sound_ = is_sound_ && count_mentions(stmt.definition->body, name_) == 0;
    }
    return false;
  }

  std::string_view name_;
  std::string default_;
  const Expr* fallback_ = nullptr;
  bool is_sound_ = true;
};

}  // namespace

const Expr* fallback_of(List<Stmt> body, const syntax::Parameter& param) {
  return FallbackFinder(param).find(body);
}

}  // namespace gitapi::python::names
