#pragma once

#include <deque>
#include <map>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gitapi/python/api/type.h"
#include "gitapi/python/syntax/parse.h"
#include "impact/uses/guards.h"
#include "impact/uses/scan.h"
#include "impact/uses/scope.h"

namespace gitapi::impact {

// Where a use stands in the syntax tree.
struct Site {
  const Expr* node = nullptr;
  const Expr* call = nullptr;  // null for a decorator, whose call is not written
  const Stmt* import = nullptr;
  const syntax::Alias* alias = nullptr;
  Scope* scope = nullptr;
  Context* context = nullptr;
};

// Walks one file in the order that it runs, gives each expression its value, and records the uses. The same
// text gives the same uses in the same order, so --fix can walk it again to find their sites.
class Walker {
 public:
  Walker(std::string_view text, syntax::List<Stmt> body, const Vocabulary& vocabulary);

  Scan take_scan();
  const Scan& scan() const { return scan_; }
  const Site& site(std::size_t use) const { return sites_[use]; }
  Scope& module() { return scopes_.front(); }
  bool is_assigned_by_function(const Scope& scope, std::string_view name) const;
  // Every variable that the file reads or binds.
  NameSet names() const;

 private:
  using Block = syntax::List<Stmt>;
  struct Path {
    Value value = kUnknown;
    std::size_t written = 0;
  };
  struct Deferred {
    const Stmt* function = nullptr;
    const Expr* lambda = nullptr;
    Scope* parent = nullptr;
    Context* context = nullptr;
    Values parameters;
    Value defined = kNothing;
  };
  // What isinstance has told of a variable.
  struct Narrowed {
    std::size_t variable = 0;
    Value before = kNothing;
    Value after = kNothing;
  };
  using Narrowing = std::vector<Narrowed>;

  // walker.cc
  void run(Block body);
  Scope& enter(Scope::Kind kind, const void* node, Scope* parent);
  Context* within(Context context);
  void record(const Expr& node, Path path, Role role, Value arguments = kNothing, const Expr* call = nullptr);
  void record(ScannedUse use, Site site);
  void forget_uses_from(std::size_t first);
  bool uses_library_from(std::size_t first) const;
  void bind(std::string_view name, Value value);
  Value look_up(std::string_view name);
  Value make(Term::Kind kind, Value base, Value other = kNothing, std::string_view name = {});
  bool is_foreign(Value value) const;
  Value attribute(Value base, std::string_view name);
  Value attributes(Value base, std::string_view dotted);
  Value result_of(Value callee, Value arguments = kNothing);
  Value instance_of(Value type, Value arguments = kNothing);

  // expressions.cc
  Value value_of(const Expr& expr, Role role = Role::kPassed);
  Value joined(syntax::List<Expr> items, Role role);
  Path path_of(const Expr& expr);
  Value choice(const Expr& expr, Role role);
  Value comprehension(const Expr& expr);
  Value named(const Expr& expr);
  void assign(const Expr& target, Value value);
  void store(const Expr& target, Value base, Value value);
  void add_item(const Expr& container, Value item);

  // operators.cc
  Value operate(const Expr& operand, Value value, std::string_view method);
  Value binary(const Expr& left, Value first, std::string_view sign, const Expr& right, Value second);
  Value operation(const Expr& expr);
  void on_augmented(const Stmt& stmt);
  Value items_of(const Expr& iterable, bool is_async = false);

  // calls.cc
  Value call(const Expr& expr);
  Value arguments_of(syntax::List<Expr> arguments);
  std::optional<Value> builtin_call(const Expr& expr);
  std::optional<Value> standard_call(const Expr& expr, Value callee);
  Value asked_attribute(const Expr& expr, bool is_required);
  Value named_by_text(const Expr& literal);

  // annotations.cc
  Value annotation(const Expr& expr, bool is_evaluated = true);
  void read_unevaluated(const Expr& expr);
  Value promised(const Expr& expr);
  Value promised_by_any(syntax::List<Expr> types);
  Value promised_by_subscript(const Expr& expr);
  Value promised_by_standard(const python::Type& type, syntax::List<Expr> parts);
  void bind_type_parameters(const syntax::Definition& definition);
  void narrow(const Expr& test, bool holds, Narrowing& narrowing);
  void narrow_to(const Expr& subject, Value value, Narrowing& narrowing);
  void widen(const Narrowing& narrowing);

  // statements.cc. Each that gives a bool says whether the next statement is never reached.
  bool block(Block statements);
  bool statement(const Stmt& stmt);
  void on_assign(const Stmt& stmt);
  void on_annotated(const Stmt& stmt);
  void on_delete(const Expr& target);
  void on_declaration(const Stmt& stmt);
  void on_with(const Stmt& stmt);

  // branches.cc
  bool after_either(Values other, bool other_ended, bool ended);
  bool on_if(syntax::List<syntax::Clause> clauses);
  void on_loop(const Stmt& stmt);
  bool on_try(const Stmt& stmt);
  void record_caught(const Stmt& stmt, std::size_t tried);
  bool on_match(const Stmt& stmt);
  Value pattern(const Expr& expr, Value subject);

  // definitions.cc
  Value module_named(std::string_view dotted, int level);
  void on_import(const Stmt& stmt);
  void import_all(Value from);
  void decorate(syntax::List<Expr> decorators);
  Value define(const Stmt& stmt);
  void on_function(const Stmt& stmt);
  void note_method(const Stmt& stmt, Values& parameters);
  void on_class(const Stmt& stmt);
  Values parameter_values(syntax::List<syntax::Parameter> parameters);
  void defer(Deferred function);
  void walk_function(const Deferred& function, std::vector<std::string_view> locals);

  const Vocabulary& vocabulary_;
  Scan scan_;
  Terms& terms_ = scan_.terms;
  Guards guards_;
  std::vector<Site> sites_;
  std::deque<Scope> scopes_;
  std::deque<Context> contexts_;
  std::deque<Deferred> deferred_;  // a function is walked after the scope that defines it
  std::unordered_map<const void*, Value> definitions_;
  // What functions assign to `global` and `nonlocal` names.
  std::map<std::pair<const void*, std::string_view>, Value> shared_;
  std::vector<std::string_view> unbound_;
  std::deque<syntax::Tree> quoted_;  // annotations, whose names the scopes may borrow

  Scope* scope_ = nullptr;
  Context* context_ = nullptr;
  int line_ = 0;
  std::uint32_t block_end_ = 0;
  std::uint32_t clock_ = 0;  // counts the rounds of loops
  int repeats_ = 0;          // how many loops around here are on their second round
  Values jumped_;            // at any `break` or `continue` of the loop at hand
  Value returned_ = kNothing;
  Value yielded_ = kNothing;
  bool has_lazy_annotations_ = false;
};

}  // namespace gitapi::impact
