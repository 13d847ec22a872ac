#include "python/names/outline/bodies.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <string>

#include "gitapi/model/text.h"
#include "gitapi/python/syntax/parse.h"
#include "gitapi/python/syntax/walk.h"

namespace gitapi::python::names {
namespace {

bool has_text(std::string_view text, std::string_view part) {
  return find_text(text, part) != std::string_view::npos;
}

bool is_namespace_call(const Expr& expr, bool in_function) {
  if (!expr.is(ExprKind::kCall) || expr.items.size() != 1) return false;
  return expr[0].is_name("globals") ||
         (!in_function && (expr[0].is_name("locals") || expr[0].is_name("vars")));
}

// `sys.modules[__name__]`
bool is_own_module(const Expr& expr) {
  return expr.is(ExprKind::kSubscript) && last_name(expr[0]) == "modules" && expr[1].is_name("__name__");
}

bool may_return(const Stmt& stmt) {
  bool found = false;
  syntax::walk(List<Stmt>(&stmt, 1), [&](const Stmt& each) {
    found = found || each.is(StmtKind::kReturn);
    return each.definition == nullptr;
  });
  return found;
}

const Expr* unconditional_warning(List<Stmt> body) {
  for (const Stmt& stmt : body) {
    if (stmt.is(StmtKind::kExpr) && contains(called_name(stmt.value), "warn")) return &stmt.value;
    if (may_return(stmt)) break;
  }
  return nullptr;
}

// `setattr(self, "x", value)` and `self.__dict__.update(values)`
void note_indirect_store(const Expr& call, std::string_view receiver, BodyFacts& facts) {
  const std::string_view name = called_name(call);
  if (name == "update" && call[0].is(ExprKind::kAttribute) && last_name(call[0][0]) == "__dict__")
    facts.stores_any = true;
  if (name != "setattr" && name != "__setattr__") return;
  if (call.items.size() != 4 || !call[1].is_name(receiver)) return;
  const std::string_view quoted = call[2].text;
  if (call[2].is(ExprKind::kString) && (quoted[0] == '"' || quoted[0] == '\'')) {
    facts.stores.push_back({quoted.substr(1, quoted.size() - 2), call.line, {}, call[3], true});
  } else {
    facts.stores_any = true;
  }
}

void note_stores(const syntax::Definition& function, const Stmt& stmt, bool is_inner, BodyFacts& facts) {
  if (function.parameters.empty()) return;
  const std::string_view receiver = function.parameters[0].name;
  if (stmt.is(StmtKind::kExpr)) note_indirect_store(stmt.value, receiver, facts);
  const Expr* first = argument_at(arguments_of(stmt.value), 0);
  if (function.name == "__init__" && first != nullptr && first->is_name(receiver) &&
      stmt.value[0].is(ExprKind::kName))
    facts.helpers.push_back(stmt.value[0].text);
  if (!stmt.is(StmtKind::kAssign)) return;
  for (const Expr& target : stmt.operands) {
    if (target.is(ExprKind::kSubscript) && last_name(target[0]) == "__dict__") facts.stores_any = true;
    if (!target.is(ExprKind::kAttribute) || !target[0].is(ExprKind::kName)) continue;
    if (function.name == "__new__" || (is_inner && target[0].text == receiver))
      facts.stores.push_back({target.text, target.line, {}, stmt.value, true});
  }
}

void read_statements(const syntax::Definition& function, List<Stmt> body, bool is_kept, BodyFacts& facts,
                     BodyReading& reading) {
  const bool is_hook = function.name == "__getattr__";
  if (is_hook || is_kept) facts.body = body;
  facts.warning = unconditional_warning(body);
  syntax::walk(body, [&](const Stmt& stmt) {
    if (stmt.is(StmtKind::kGlobal)) {
      for (const Expr& name : stmt.operands) reading.globals.push_back(name.text);
    }
    // A hook only keeps there what it has served.
    if (!is_hook && binds_any_name(stmt, true)) reading.globals.push_back(kAnyName);
    const bool calls_on_all = stmt.is(StmtKind::kExpr) &&
                              is_one_of(called_name(stmt.value), {"append", "extend"}) &&
                              stmt.value[0].is(ExprKind::kAttribute) && stmt.value[0][0].is_name("__all__");
    reading.changes_all = reading.changes_all || calls_on_all;
    if (!stmt.is(StmtKind::kFunction)) {
      const std::size_t first = facts.stores.size();
      note_stores(function, stmt, false, facts);
      for (syntax::Store& store : std::span(facts.stores).subspan(first)) store.in_block = !body.holds(stmt);
      return !stmt.is(StmtKind::kClass);
    }
    if (function.parameters.empty() ||
        std::ranges::count(stmt.definition->parameters, function.parameters[0].name,
                           &syntax::Parameter::name) > 0)
      return true;
    syntax::walk(stmt.definition->body, [&](const Stmt& inner) {
      note_stores(function, inner, true, facts);
      return inner.definition == nullptr;
    });
    return true;
  });
  // Elsewhere it mostly restores or copies what the constructor has set.
  facts.stores_any = facts.stores_any && is_one_of(function.name, {"__init__", "__post_init__"});
}

// Without an inner function: one that may pass its arguments on, or a short decorator.
bool may_wrap(const syntax::Definition& function, std::string_view text) {
  if (function.name == "__call__" || takes_only_stars(function)) return has_text(text, "**");
  return function.parameters.size() == 1 && function.parameters[0].name != "self" &&
         function.statements <= 2 &&
         (has_text(text, "lambda") || has_text(text, "partial(") ||
          has_text(text, std::string(function.parameters[0].name) + "("));
}

// A __setattr__, or a short private function that may serve as one.
bool may_forbid_setting(const syntax::Definition& function, std::string_view text) {
  return function.name == "__setattr__" ||
         (function.name.starts_with('_') && !function.name.ends_with("__") && function.is_stub &&
          !function.parameters.empty() && has_text(text, "raise ") && !has_text(text, "NotImplementedError"));
}

std::uint64_t digest_of_stores(List<syntax::Store> stores, std::string_view text) {
  std::uint64_t digest = 0;
  for (const syntax::Store& store : stores)
    digest = mix(mix(mix(digest, store.in_block), store.name), store.annotation.span.in(text));
  return digest;
}

}  // namespace

std::size_t find_text(std::string_view text, std::string_view part) {
  const void* found = memmem(text.data(), text.size(), part.data(), part.size());
  return found != nullptr ? static_cast<std::size_t>(static_cast<const char*>(found) - text.data())
                          : std::string_view::npos;
}

bool binds_any_name(const Stmt& stmt, bool in_function) {
  if (stmt.is(StmtKind::kPrint)) return !in_function && stmt.text == "exec";
  // The module's own table is named in order to fill it, or handed to a builder such as protobuf's.
  const auto is_table = [](const Expr& expr) { return is_namespace_call(expr, true); };
  if (!in_function &&
      (stmt.is(StmtKind::kAssign) ? is_table(stmt.value)
                                  : std::ranges::any_of(arguments_of(stmt.value), is_table) &&
                                        lower_case(called_name(stmt.value)).starts_with("build")))
    return true;
  if (stmt.is(StmtKind::kAssign)) {
    return std::ranges::any_of(stmt.operands, [&](const Expr& target) {
      return is_own_module(target) ||
             (target.is(ExprKind::kSubscript) && is_namespace_call(target[0], in_function)) ||
             (target.is(ExprKind::kAttribute) && target.text == "__class__" && is_own_module(target[0]));
    });
  }
  if (!stmt.is(StmtKind::kExpr) || !stmt.value.is(ExprKind::kCall)) return false;
  const Expr& call = stmt.value;
  const List<Expr> arguments = arguments_of(call);
  if (call[0].is_name("exec"))
    return arguments.size() > 1 ? is_namespace_call(arguments[1], in_function) : !in_function;
  if (call[0].is_name("setattr")) return !arguments.empty() && is_own_module(arguments[0]);
  return call[0].is(ExprKind::kAttribute) && is_one_of(call[0].text, {"update", "setdefault"}) &&
         is_namespace_call(call[0][0], in_function);
}

BodyReading read_body(const syntax::Definition& function, Piece& piece) {
  const std::string_view text = function.place.span.in(piece.text);
  BodyReading reading;
  BodyFacts facts;
  facts.calls_base = has_text(text, "super(") && has_text(text, ")." + std::string(function.name) + "(");
  const bool is_kept = may_wrap(function, text) || may_forbid_setting(function, text);
  const bool is_worth_parsing =
      is_kept || function.defines || is_one_of(function.name, {"__getattr__", "__new__"}) ||
      (function.name == "__init__" && has_text(text, "(self")) ||
      std::ranges::any_of(std::initializer_list<std::string_view>{"warn", "global", "setattr", "__dict__",
                                                                  "__all__", "sys.modules"},
                          [&](std::string_view word) { return has_text(text, word); });
  if (is_worth_parsing && function.defines) {
    read_statements(function, function.body, is_kept, facts, reading);
  } else if (is_worth_parsing) {
    const syntax::Tree tree = syntax::parse_body(piece.text, function.place);
    read_statements(function, tree.body, is_kept, facts, reading);
    if (!facts.body.empty() || facts.warning != nullptr || !facts.stores.empty() || !facts.helpers.empty() ||
        !reading.globals.empty())
      piece.nodes.push_back(tree.nodes);
  }

  std::uint64_t digest = digest_of_stores(function.stores, piece.text);
  digest = mix(digest, digest_of_stores({facts.stores.data(), facts.stores.size()}, piece.text));
  digest =
      mix(digest, 8U * function.is_stub + 4U * function.yields + 2U * facts.stores_any + facts.calls_base);
  for (const std::string_view helper : facts.helpers) digest = mix(digest, helper);
  if (facts.warning != nullptr) digest = mix(digest, facts.warning->span.in(piece.text));
  reading.digest = function.defines || !facts.body.empty() ? mix(digest, text) : digest;
  if (!facts.body.empty() || facts.warning != nullptr || !facts.stores.empty() || !facts.helpers.empty() ||
      facts.stores_any || facts.calls_base)
    reading.facts = &piece.facts.emplace_front(std::move(facts));
  return reading;
}

}  // namespace gitapi::python::names
