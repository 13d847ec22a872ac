#include "python/names/values/inference.h"

#include <algorithm>
#include <map>

#include "gitapi/python/syntax/parse.h"
#include "gitapi/python/syntax/walk.h"
#include "python/names/resolve/standard.h"
#include "python/names/values/literals.h"
#include "python/names/values/types.h"

namespace gitapi::python::names {
namespace {

constexpr int kMostCalls = 4;

struct Guess {
  Value type;                // absent where there is no guess
  bool is_instance = true;   // and not the class or module itself
  bool is_receiver = false;  // so it may be of a subclass
};

bool makes_context_manager(const Value& callee) {
  if (callee.is(ValueKind::kForeign)) return parent_of(callee.name) == "contextlib";
  return callee.is(ValueKind::kFunction) &&
         std::ranges::any_of(callee.binding->definition().decorators,
                             [](const Expr& each) { return last_name(each).ends_with("contextmanager"); });
}

// The inside of one function.
class Frame {
 public:
  Frame(Resolver& resolver, const Value& function, int depth)
      : resolver_(resolver),
        function_(function),
        definition_(function.binding->definition()),
        depth_(depth) {}

  Guess result() {
    if (definition_.returns) return declared(definition_.returns);
    if (definition_.yields || depth_ > kMostCalls) return {};
    body_ = syntax::parse_body(function_.binding->piece->text, definition_.place);
    syntax::walk(body_.body, [&](const Stmt& stmt) {
      if (stmt.is(StmtKind::kReturn) && stmt.value && !is_constant(stmt.value, "None"))
        results_.push_back(&stmt.value);
      if (stmt.is(StmtKind::kAssign) && stmt.operands[0].is(ExprKind::kName))
        locals_.try_emplace(stmt.operands[0].text, &stmt.value);
      return stmt.definition == nullptr;
    });
    // What cannot be told is taken to agree with the rest.
    Guess found;
    for (const Expr* each : results_) {
      Guess guess = of(*each);
      if (!guess.type || !guess.is_instance) continue;
      if (found.type && found.type.slot != guess.type.slot) return {};
      found = std::move(guess);
    }
    return found;
  }

  // After `result`: None, a literal's class or a context manager, where all that it returns is one.
  SharedType plain_result() {
    if (!body_.nodes || function_.slot->in_stub()) return nullptr;
    if (results_.empty())
      return body_.body.empty() || body_.body.back().is(StmtKind::kRaise) ? nullptr : named_type("None");
    SharedType found = plain_type(*results_.front());
    const auto agrees = [&](const Expr* each) { return is_equal(plain_type(*each), found); };
    return std::ranges::all_of(results_, agrees) ? found : nullptr;
  }

  Guess of(const Expr& expr) {
    const Resolver::Step step(resolver_);
    if (!step) return {};
    if (expr.is(ExprKind::kName)) return of_name(expr.text);
    if (expr.is(ExprKind::kAttribute)) return member(of(expr[0]), expr.text, false);
    if (!expr.is(ExprKind::kCall)) return {};
    if (expr[0].is(ExprKind::kAttribute)) return member(of(expr[0][0]), expr[0].text, true);
    Guess callee = of(expr[0]);
    return callee.is_instance ? Guess() : called(callee);
  }

 private:
  SharedType plain_type(const Expr& expr) {
    const Site site = function_.site().for_body();
    if (expr.is(ExprKind::kCall)) {
      const Value callee =
          expr[0].is(ExprKind::kAttribute) ? member(of(expr[0][0]), expr[0].text, false).type : Value();
      if (makes_context_manager(callee ? callee : resolver_.evaluate(site, expr[0])))
        return named_type("typing.ContextManager");
    }
    // A name may be a local one.
    const std::optional<Literal> literal =
        is_reference(expr) ? std::nullopt : literal_of(resolver_, site, expr);
    return literal && is_builtin_class(literal->type) ? named_type(literal->type) : nullptr;
  }

  Guess declared(const Expr& annotation) {
    const Value type = resolver_.evaluate(function_.site().for_types(), without_subscript(annotation));
    return type.is(ValueKind::kClass) ? Guess{type} : Guess();
  }

  Guess of_value(const Value& value) {
    if (value.is(ValueKind::kData)) return {resolver_.class_of(value)};
    return value.slot != nullptr ? Guess{value, false} : Guess();
  }

  Guess of_name(std::string_view name) {
    const auto param = std::ranges::find(definition_.parameters, name, &syntax::Parameter::name);
    if (param != definition_.parameters.end()) {
      if (param != definition_.parameters.begin() || !function_.slot->in_class() ||
          (name != "self" && name != "cls"))
        return declared(param->annotation);
      return {class_defined_by(resolver_, *function_.slot->parent()), name == "self", true};
    }
    const auto local = locals_.find(name);
    if (local == locals_.end()) return of_value(resolver_.lookup(function_.site().for_body(), name));
    // It is out of the table while it is followed, since `x = x.copy()` leads back to it.
    auto entry = locals_.extract(local);
    Guess guess = of(*entry.mapped());
    locals_.insert(std::move(entry));
    return guess;
  }

  Guess called(const Guess& callee) {
    if (callee.type.is(ValueKind::kClass)) return {callee.type, true, callee.is_receiver};
    return callee.type.is(ValueKind::kFunction) ? Frame(resolver_, callee.type, depth_ + 1).result()
                                                : Guess();
  }

  Guess member(const Guess& holder, std::string_view name, bool is_called) {
    if (!holder.type) return {};
    if (name == "__class__" && holder.is_instance) return {holder.type, is_called, holder.is_receiver};
    Guess found = of_value(resolver_.attribute(holder.type, name));
    if (!is_called) return found;
    Guess result = found.is_instance ? Guess() : called(found);
    if (result.is_receiver) result = {holder.type, true, holder.is_receiver};
    return result;
  }

  Resolver& resolver_;
  const Value& function_;
  const syntax::Definition& definition_;
  int depth_;
  syntax::Tree body_;
  std::vector<const Expr*> results_;
  std::map<std::string_view, const Expr*> locals_;
};

SharedType type_of_guess(const Guess& guess) {
  if (!guess.type.is(ValueKind::kClass) || !guess.is_instance) return nullptr;
  return make_type(Type::Kind::kClass, guess.type.slot->path());
}

}  // namespace

SharedType infer_result(const Value& function) {
  Resolver resolver;
  Frame frame(resolver, function, 0);
  const Guess guess = frame.result();
  if (!guess.type) return frame.plain_result();
  return guess.is_receiver ? named_type("typing.Self") : type_of_guess(guess);
}

SharedType infer_stored(const Value& method, const Expr& stored) {
  Resolver resolver;
  return type_of_guess(Frame(resolver, method, 0).of(stored));
}

}  // namespace gitapi::python::names
