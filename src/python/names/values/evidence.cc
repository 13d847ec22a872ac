#include "python/names/values/evidence.h"

#include <algorithm>

#include "gitapi/python/syntax/parse.h"
#include "gitapi/python/syntax/spelling.h"
#include "gitapi/python/syntax/walk.h"
#include "python/names/values/fallbacks.h"
#include "python/names/values/forwarding.h"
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

}  // namespace

BodyEvidence evidence_in(const Value& function, BodyDigests& digests) {
  const NameBinding& binding = *function.binding;
  const ParsedBody body(binding);
  BodyEvidence evidence = body.read();
  evidence.unique =
      evidence.digest != 0 && !has_twin(function.slot->top().scope(), binding, evidence.digest, digests);
  Describer describer;
  for (const syntax::Parameter& param : binding.definition().parameters) {
    if (is_reference(param.default_value))
      evidence.default_names.emplace(param.name, param.default_value.text);
    if (const Expr* fallback = param.default_value ? fallback_of(body.statements(), param) : nullptr)
      evidence.fallbacks.emplace(param.name,
                                 spell_default(describer.resolver(), function.site().for_body(), *fallback));
  }
  if (std::optional<Signature> signature = signature_passed_on(describer, function, body.statements()))
    evidence.passed_on = std::move(signature->params);
  return evidence;
}

std::optional<ValueEvidence> evidence_on_constant(Slot& name) {
  Resolver resolver;
  const Value constant = resolver.resolve({name.parent()}, name.name()).value;
  if (!constant.is(ValueKind::kData) || constant.assigned() == nullptr) return std::nullopt;
  ValueEvidence evidence{.whole = whole_literal(resolver, constant.site(), *constant.assigned())};
  if (constant.slot != &name) evidence.source = constant.slot->path();
  syntax::walk(*constant.assigned(), [&](const Expr& expr) {
    const Value part = evidence.source.empty() ? resolver.evaluate(constant.site(), expr) : Value();
    if (part.is(ValueKind::kData)) evidence.source = part.slot->path();
    return expr.is(ExprKind::kBinary) || expr.is(ExprKind::kUnary);
  });
  return evidence;
}

}  // namespace gitapi::python::names
