#include "python/names/values/evidence.h"

#include <algorithm>

#include "gitapi/python/syntax/parse.h"
#include "gitapi/python/syntax/spelling.h"
#include "gitapi/python/syntax/walk.h"
#include "python/names/values/literals.h"

namespace gitapi::python::names {
namespace {

bool is_fixed(const Expr& expr) {
  return expr.items.empty() &&
         (!expr.is(ExprKind::kName) || expr.text == "NotImplemented" || expr.text == "self");
}

bool is_stub(List<Stmt> body) {
  if (body.size() != 1) return body.empty();
  return body[0].is(StmtKind::kPass) || body[0].is(StmtKind::kRaise) ||
         ((body[0].is(StmtKind::kExpr) || body[0].is(StmtKind::kReturn)) && is_fixed(body[0].value));
}

class ParsedBody {
 public:
  explicit ParsedBody(const NameBinding& function)
      : definition_(function.definition()),
        tree_(syntax::parse_body(function.piece->text, definition_.place)) {
    statements_ = tree_.body.from(!tree_.body.empty() && is_docstring(tree_.body[0]));
  }

  List<Stmt> statements() const { return statements_; }

  // The two digests, and the parameters that it uses.
  BodyEvidence read() const {
    std::vector<std::string> used;
    std::uint64_t digest = 1;
    std::uint64_t templates = 1;
    syntax::walk(statements_, [&](const Stmt& stmt) {
      digest = mix(mix(digest, static_cast<unsigned>(stmt.kind)), stmt.text);
      for (const syntax::Clause& clause : stmt.clauses)
        digest = mix(mix(digest, static_cast<unsigned>(clause.kind)), clause.body.size());
      for (const syntax::Alias& alias : stmt.aliases) digest = mix(digest, alias.name);
      syntax::for_each_expression(stmt, [&](const Expr& whole) {
        syntax::walk(whole, [&](const Expr& expr) {
          digest =
              mix(mix(mix(digest, static_cast<unsigned>(expr.kind)), expr.items.size()), word_of(expr, used));
          if (expr.is(ExprKind::kFormatted)) templates = mix(templates, expr.text);
          return true;
        });
      });
      return true;
    });
    return {.digest = is_stub(statements_) ? 0 : digest | 1,
            .exact_digest = mix(digest, templates),
            .params = std::move(used)};
  }

 private:
  std::string word_of(const Expr& expr, std::vector<std::string>& used) const {
    if (expr.is(ExprKind::kString)) return syntax::string_value(expr);
    if (expr.is(ExprKind::kFormatted)) return {};
    if (expr.is(ExprKind::kName) &&
        std::ranges::count(definition_.parameters, expr.text, &syntax::Parameter::name) > 0) {
      if (std::ranges::count(used, expr.text) == 0) used.emplace_back(expr.text);
      return std::to_string(std::ranges::find(used, expr.text) - used.begin());
    }
    // On another object the name is a call that is passed on, and no recursion.
    const bool is_own = expr.is(ExprKind::kName) || (expr.is(ExprKind::kAttribute) &&
                                                     (expr[0].is_name("self") || expr[0].is_name("cls")));
    return is_own && expr.text == definition_.name ? "" : std::string(expr.text);
  }

  const syntax::Definition& definition_;
  syntax::Tree tree_;
  List<Stmt> statements_;
};

bool has_twin(const Scope& scope, const NameBinding& function, std::uint64_t digest, BodyDigests& digests) {
  for (const NameBinding& other : scope.bindings) {
    if (other.members != nullptr && has_twin(*other.members, function, digest, digests)) return true;
    if (!other.is(BindingKind::kFunction) || &other == &function ||
        other.definition().statements != function.definition().statements ||
        other.definition().stores.size() != function.definition().stores.size())
      continue;
    const auto [entry, is_new] = digests.try_emplace(other.stmt);
    if (is_new) entry->second = ParsedBody(other).read().digest;
    if (entry->second == digest) return true;
  }
  return false;
}

bool mentions(const Stmt& whole, std::string_view name) {
  bool found = false;
  syntax::walk(List<Stmt>(&whole, 1), [&](const Stmt& stmt) {
    syntax::for_each_expression(stmt, [&](const Expr& outer) {
      syntax::walk(outer, [&](const Expr& expr) { return !(found = found || expr.is_name(name)); });
    });
    return !found;
  });
  return found;
}

// "is" or "is not", for a comparison of the parameter with its default.
std::string_view test_for_default(const Expr& condition, const syntax::Parameter& param) {
  const std::string_view name = param.name;
  if (is_constant(param.default_value, "None")) {
    if (condition.is_name(name)) return "is not";
    if (condition.is(ExprKind::kUnary) && condition.text == "not" && condition[0].is_name(name)) return "is";
  }
  const bool is_test = condition.is(ExprKind::kCompare) && condition.items.size() == 3 &&
                       condition[0].is_name(name) &&
                       syntax::spell(condition[2]) == syntax::spell(param.default_value);
  return !is_test ? "" : condition[1].text == "==" ? "is" : condition[1].text;
}

const Expr* fallback_in(const Expr& value, const syntax::Parameter& param) {
  const std::string_view name = param.name;
  if (value.is(ExprKind::kBoolean) && value.text == "or" && value.items.size() == 2 &&
      test_for_default(value[0], param) == "is not" && value[0].is_name(name))
    return &value[1];
  if (!value.is(ExprKind::kConditional)) return nullptr;
  const std::string_view test = test_for_default(value[1], param);
  return test == "is" && value[2].is_name(name)       ? &value[0]
         : test == "is not" && value[0].is_name(name) ? &value[2]
                                                      : nullptr;
}

// Nothing may see the default: the first statement that mentions the parameter replaces it, or is the only
// one.
const Expr* fallback_of(List<Stmt> body, const syntax::Parameter& param) {
  const std::string_view name = param.name;
  const auto is_user = [&](const Stmt& stmt) { return mentions(stmt, name); };
  const Stmt* first = std::ranges::find_if(body, is_user);
  if (first == body.end()) return nullptr;
  const auto rebinds = [&](const Stmt& stmt) {
    return stmt.is(StmtKind::kAssign) && stmt.operands[0].is_name(name);
  };
  if (first->is(StmtKind::kIf)) {
    // A deprecation warns of a value that was passed, and supplies the old one in its `else`.
    const std::string_view test = test_for_default(first->clauses[0].value, param);
    const bool has_else = first->clauses.size() == 2 && first->clauses[1].kind == syntax::Clause::Kind::kElse;
    if (test != "is" && (test != "is not" || !has_else)) return nullptr;
    const List<Stmt> block = first->clauses[test == "is" ? 0 : 1].body;
    return block.size() == 1 && rebinds(block[0]) ? &block[0].value : nullptr;
  }
  return rebinds(*first) || std::none_of(first + 1, body.end(), is_user) ? fallback_in(first->value, param)
                                                                         : nullptr;
}

}  // namespace

BodyEvidence evidence_in(const Value& function, BodyDigests& digests) {
  const NameBinding& binding = *function.binding;
  const ParsedBody body(binding);
  BodyEvidence evidence = body.read();
  evidence.unique =
      evidence.digest != 0 && !has_twin(function.slot->top().scope(), binding, evidence.digest, digests);
  Resolver resolver;
  for (const syntax::Parameter& param : binding.definition().parameters) {
    const Expr* fallback = param.default_value ? fallback_of(body.statements(), param) : nullptr;
    if (fallback != nullptr)
      evidence.fallbacks.emplace(param.name, spell_default(resolver, function.site().for_body(), *fallback));
  }
  return evidence;
}

}  // namespace gitapi::python::names
