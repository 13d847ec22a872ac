#include "python/names/outline/bindings.h"

#include <algorithm>
#include <utility>

#include "python/names/outline/bodies.h"
#include "python/names/outline/conditions.h"
#include "python/names/outline/type_comments.h"

namespace gitapi::python::names {
namespace {

using ClauseKind = syntax::Clause::Kind;

// `a` of `a[b]`, or `a` itself. Empty for anything else.
std::string_view mutated_name(const Expr& target) {
  const Expr& holder = without_subscript(target);
  return holder.is(ExprKind::kName) ? holder.text : "";
}

void narrow(Branch& branch, Holds holds) {
  branch.typing_only = branch.typing_only || holds == Holds::kForCheckers;
  branch.runtime_only = branch.runtime_only || holds == Holds::kAtRunTime;
  branch.outdated = branch.outdated || holds == Holds::kOnOldPython;
  branch.by_chance = branch.by_chance || holds == Holds::kUnknown;
  branch.unlikely = branch.unlikely || branch.outdated || holds == Holds::kSeldom;
}

class BindingCollector {
 public:
  explicit BindingCollector(Piece& piece) : piece_(piece), comments_(piece) {}

  void block(List<Stmt> body, Branch branch) {
    for (const Stmt& stmt : body) {
      branch_ = branch;
      statement(stmt);
    }
  }

 private:
  std::uint64_t with_text(std::uint64_t digest, const Expr& expr) const {
    return mix(digest, expr.span.in(piece_.text));
  }

  NameBinding& add(std::string_view name, BindingKind kind, const Stmt& stmt, std::uint64_t digest) {
    const unsigned conditions = 64U * branch_.in_try + 32U * branch_.by_chance + 16U * branch_.typing_only +
                                8U * branch_.runtime_only + 4U * branch_.unlikely + 2U * branch_.outdated +
                                branch_.in_loop;
    digest = mix(mix(mix(digest, name), 128U * branch_.block + conditions),
                 16U * depth_ + static_cast<unsigned>(kind));
    return piece_.bindings.emplace_back(NameBinding{.name = name,
                                                    .kind = kind,
                                                    .depth = depth_,
                                                    .branch = branch_,
                                                    .line = stmt.line,
                                                    .digest = digest,
                                                    .piece = &piece_,
                                                    .stmt = &stmt});
  }

  NameBinding& add_simple(std::string_view name, BindingKind kind, const Stmt& stmt) {
    // One statement may bind thousands of names.
    if (hashed_ != &stmt) hash_ = stmt.clauses.empty() ? mix(0, stmt.span.in(piece_.text)) : 0;
    hashed_ = &stmt;
    return add(name, kind, stmt, hash_);
  }

  // `for name in ["a", "b"]: globals()[name] = ...` binds only those two.
  std::vector<std::string_view> computed_names(const Stmt& stmt) const {
    if (loop_ == nullptr || !loop_->target.is(ExprKind::kName) || !stmt.is(StmtKind::kAssign) ||
        !stmt.operands[0].is(ExprKind::kSubscript) || !stmt.operands[0][1].is_name(loop_->target.text) ||
        (!loop_->value.is(ExprKind::kList) && !loop_->value.is(ExprKind::kTuple)))
      return {kAnyName};
    std::vector<std::string_view> names;
    for (const Expr& item : loop_->value.items) {
      const bool is_word =
          item.is(ExprKind::kString) && item.text.find_first_of("\"'", 1) == item.text.size() - 1;
      names.push_back(is_word ? item.text.substr(1, item.text.size() - 2) : kAnyName);
    }
    return names;
  }

  void statement(const Stmt& stmt) {
    if (binds_any_name(stmt, false)) {
      for (const std::string_view name : computed_names(stmt)) add(name, BindingKind::kTemporary, stmt, 0);
    }
    switch (stmt.kind) {
      case StmtKind::kFunction:
        return function(stmt);
      case StmtKind::kClass:
        return class_statement(stmt);
      case StmtKind::kImport:
      case StmtKind::kImportFrom:
        return import(stmt);
      case StmtKind::kAssign:
        return assignment(stmt);
      case StmtKind::kAnnotated:
        return annotated(stmt);
      case StmtKind::kAugmented:
        return mutation(mutated_name(stmt.operands[0]), stmt.text, &stmt.value, stmt);
      case StmtKind::kTypeAlias:
        add_simple(stmt.definition->name, BindingKind::kTypeAlias, stmt).value = &stmt.value;
        return;
      case StmtKind::kDelete:
        for (const Expr& each : stmt.operands) target(each, nullptr, BindingKind::kDeletion, stmt);
        return;
      case StmtKind::kExpr:
        return call(stmt);
      case StmtKind::kIf:
        return choice(stmt);
      default:
        return clauses(stmt);
    }
  }

  std::uint64_t digest_of_header(const Stmt& stmt, std::uint32_t end) const {
    std::uint64_t digest = mix(0, syntax::Span{stmt.span.begin, end}.in(piece_.text));
    for (const Expr& decorator : stmt.definition->decorators) digest = with_text(digest, decorator);
    return digest;
  }

  void function(const Stmt& stmt) {
    const syntax::Definition& definition = *stmt.definition;
    const BodyReading body = read_body(definition, piece_);
    const std::uint64_t header = digest_of_header(stmt, definition.place.span.begin);
    const Stmt& typed = comments_.annotated(stmt);
    const std::uint64_t digest = mix(mix(header, body.digest), comments_.take_digest());
    add(definition.name, BindingKind::kFunction, typed, digest).facts = body.facts;
    piece_.is_modern = piece_.is_modern || static_cast<bool>(definition.returns);

    const std::uint8_t depth = std::exchange(depth_, 0);
    branch_ = {.block = ++blocks_, .unlikely = true, .in_loop = true};
    for (const std::string_view name : body.globals) add(name, BindingKind::kTemporary, stmt, 0);
    if (body.changes_all) add("__all__", BindingKind::kMutation, stmt, 0);
    depth_ = depth;
  }

  void class_statement(const Stmt& stmt) {
    const syntax::Definition& definition = *stmt.definition;
    std::uint64_t digest = digest_of_header(stmt, definition.name_span.end);
    for (const Expr& base : definition.bases) digest = with_text(digest, base);
    for (const syntax::Parameter& each : definition.type_parameters) {
      digest = mix(mix(digest, each.name), static_cast<unsigned>(each.kind));
      digest = with_text(with_text(digest, each.annotation), each.default_value);
    }
    add(definition.name, BindingKind::kClass, stmt, digest);
    ++depth_;
    block(definition.body, {});
    --depth_;
  }

  void import(const Stmt& stmt) {
    const bool is_from = stmt.is(StmtKind::kImportFrom);
    piece_.is_modern = piece_.is_modern || stmt.level > 0;
    for (const syntax::Alias& alias : stmt.aliases) {
      if (stmt.text == "__future__") {
        piece_.is_modern = piece_.is_modern || is_one_of(alias.name, {"absolute_import", "annotations"});
        continue;
      }
      const std::string_view first = alias.name.substr(0, alias.name.find('.'));
      const std::uint64_t source = mix(mix(is_from, stmt.text), static_cast<unsigned>(stmt.level));
      NameBinding& binding = add(alias.as.empty() ? first : alias.as, BindingKind::kImport, stmt,
                                 mix(mix(source, alias.name), alias.as));
      binding.alias = &alias;
      binding.line = alias.line;
    }
  }

  void assignment(const Stmt& stmt) {
    for (const Expr& each : stmt.operands) {
      target(each, &stmt.value, BindingKind::kAssignment, stmt);
      if (!each.is(ExprKind::kName)) continue;
      NameBinding& binding = piece_.bindings.back();
      binding.annotation = comments_.annotation_of(stmt);
      binding.digest = mix(binding.digest, comments_.take_digest());
    }
  }

  void annotated(const Stmt& stmt) {
    piece_.is_modern = true;
    const Expr& name = stmt.operands[0];
    if (!name.is(ExprKind::kName)) return;
    NameBinding& binding =
        add_simple(name.text, stmt.value ? BindingKind::kAssignment : BindingKind::kDeclaration, stmt);
    binding.annotation = &stmt.operands[1];
    if (stmt.value) binding.value = &stmt.value;
  }

  void target(const Expr& expr, const Expr* value, BindingKind kind, const Stmt& stmt) {
    if (expr.is(ExprKind::kName)) {
      add_simple(expr.text, kind, stmt).value = value;
    } else if (expr.is(ExprKind::kSubscript)) {
      mutation(mutated_name(expr), {}, nullptr, stmt);
    } else if (expr.is(ExprKind::kAttribute)) {
      if (kind == BindingKind::kAssignment) attachment(expr[0], expr.text, value, stmt);
    } else if (expr.is(ExprKind::kAs)) {
      target(expr[1], nullptr, kind, stmt);
    } else if (expr.is(ExprKind::kTuple) || expr.is(ExprKind::kList) || expr.is(ExprKind::kStarred)) {
      const auto is_starred = [](const Expr& item) { return item.is(ExprKind::kStarred); };
      const bool is_paired =
          value != nullptr && (value->is(ExprKind::kTuple) || value->is(ExprKind::kList)) &&
          value->items.size() == expr.items.size() && std::ranges::none_of(value->items, is_starred);
      for (std::size_t i = 0; i < expr.items.size(); ++i)
        target(expr[i], is_paired ? &(*value)[i] : nullptr, kind, stmt);
    }
  }

  void mutation(std::string_view name, std::string_view how, const Expr* value, const Stmt& stmt) {
    if (name.empty()) return;
    NameBinding& binding = add_simple(name, BindingKind::kMutation, stmt);
    binding.word = how;
    binding.value = value;
  }

  void attachment(const Expr& holder, std::string_view attribute, const Expr* value, const Stmt& stmt) {
    if (!holder.is(ExprKind::kName) || is_one_of(attribute, {"__doc__", "__module__", "__name__"})) return;
    NameBinding& binding = add_simple(holder.text, BindingKind::kAttachment, stmt);
    binding.word = attribute;
    binding.value = value;
  }

  void call(const Stmt& stmt) {
    if (!stmt.value.is(ExprKind::kCall)) return;
    const Expr& function = stmt.value[0];
    const Expr* first = argument_at(arguments_of(stmt.value), 0);
    if (depth_ == 0 && branch_.block == 0 && contains(last_name(function), "warn"))
      mutation(kWarningName, {}, &stmt.value, stmt);
    if (function.is_name("setattr") && first != nullptr) attachment(*first, {}, nullptr, stmt);
    if (function.is(ExprKind::kAttribute) &&
        is_one_of(function.text,
                  {"append", "extend", "insert", "remove", "add", "discard", "update", "pop", "clear"}))
      mutation(mutated_name(function[0]), function.text, first, stmt);
  }

  void choice(const Stmt& stmt) {
    Branch rest = branch_;
    bool is_certain = true;
    for (const syntax::Clause& clause : stmt.clauses) {
      const Holds holds = clause.kind == ClauseKind::kElse ? Holds::kAlways : when_holds(clause.value);
      if (holds == Holds::kNever) continue;
      Branch branch = rest;
      narrow(branch, holds);
      if (!is_certain || holds != Holds::kAlways) branch.block = ++blocks_;
      block(clause.body, branch);
      if (holds == Holds::kAlways) return;
      narrow(rest, opposite(holds));
      is_certain = false;
    }
  }

  void clauses(const Stmt& stmt) {
    const Branch outer = branch_;
    Branch tried = outer;
    for (const syntax::Clause& clause : stmt.clauses) {
      const bool always_runs = clause.kind == ClauseKind::kWith || clause.kind == ClauseKind::kFinally;
      Branch branch = outer;
      if (!always_runs) branch.block = ++blocks_;
      branch.unlikely = branch.unlikely || clause.kind == ClauseKind::kExcept;
      branch.in_loop = branch.in_loop || clause.kind == ClauseKind::kFor || clause.kind == ClauseKind::kWhile;
      branch.in_try = branch.in_try || stmt.is(StmtKind::kTry);
      if (clause.kind == ClauseKind::kTry) tried = branch;
      if (clause.kind == ClauseKind::kElse && stmt.is(StmtKind::kTry)) branch = tried;
      branch_ = branch;
      if (clause.kind == ClauseKind::kFor) target(clause.target, nullptr, BindingKind::kTemporary, stmt);
      if (clause.kind == ClauseKind::kWith) {
        for (const Expr& manager : clause.value.items) {
          if (manager.is(ExprKind::kAs)) target(manager, nullptr, BindingKind::kTemporary, stmt);
        }
      }
      const syntax::Clause* outer_loop = loop_;
      if (clause.kind == ClauseKind::kFor) loop_ = &clause;
      block(clause.body, branch);
      loop_ = outer_loop;
    }
  }

  Piece& piece_;
  TypeComments comments_;
  const syntax::Clause* loop_ = nullptr;
  Branch branch_;
  std::uint16_t blocks_ = 0;
  std::uint8_t depth_ = 0;
  const Stmt* hashed_ = nullptr;
  std::uint64_t hash_ = 0;
};

}  // namespace

void collect_bindings(Piece& piece) {
  BindingCollector(piece).block(piece.statements, {});
  piece.bindings.shrink_to_fit();
  piece.digest = piece.is_modern;
  for (const NameBinding& binding : piece.bindings) piece.digest = mix(piece.digest, binding.digest);
}

}  // namespace gitapi::python::names
