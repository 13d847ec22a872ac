#include "python/names/resolve/hooks.h"

#include <algorithm>
#include <optional>

#include "gitapi/python/syntax/spelling.h"
#include "gitapi/python/syntax/walk.h"
#include "python/names/resolve/warnings.h"
#include "python/names/resolve/word_lists.h"

namespace gitapi::python::names {
namespace {

// The names for which a condition holds, or with `is_negated`, those for which it does not.
struct NameTest {
  WordList names;
  const Expr* table = nullptr;  // where they are the keys of one in this module
  bool is_negated = false;
};

bool only_refuses(List<Stmt> block) {
  bool returns = false;
  syntax::walk(block, [&](const Stmt& stmt) {
    returns = returns || stmt.is(StmtKind::kReturn);
    return true;
  });
  return !returns && !block.empty() && block.back().is(StmtKind::kRaise);
}

class HookReader {
 public:
  HookReader(Slot& scope, const syntax::Definition& function)
      : scope_(scope), site_(Site{&scope}.for_body()), asked_(function.parameters.back().name) {
    if (scope.parent() != nullptr) receiver_ = function.parameters.front().name;
  }

  Hook read(List<Stmt> body) {
    block(body, nullptr, {});
    // One that ends in `pass` or `...` gives None for every other name.
    hook_.is_open = hook_.is_open || body.back().is(StmtKind::kPass) ||
                    (body.back().is(StmtKind::kExpr) && body.back().value.items.empty());
    return std::move(hook_);
  }

 private:
  Value value_of(const Expr& expr) {
    if (expr.is(ExprKind::kAttribute) && !receiver_.empty() && expr[0].is_name(receiver_))
      return resolver_.resolve({&scope_}, expr.text).value;
    const auto local = expr.is(ExprKind::kName) ? imports_.find(expr.text) : imports_.end();
    if (local == imports_.end()) return resolver_.evaluate(site_, expr);
    return resolver_.imported(scope_.module(), *local->second.first, *local->second.second);
  }

  std::optional<NameTest> table_test(const Expr& table) {
    NameTest test;
    const auto local = table.is(ExprKind::kName) ? locals_.find(table.text) : locals_.end();
    if (local != locals_.end() || !is_reference(table)) {
      test.table = local != locals_.end() ? local->second : &table;
      test.names = words_of(resolver_, site_, *test.table);
    } else {
      const Value variable = value_of(table);
      test.names = words_of(resolver_, variable);
      if (variable.slot != nullptr && &variable.slot->top() == site_.scope) test.table = variable.assigned();
    }
    return test.names.is_exact && !test.names.words.empty() ? std::optional(std::move(test)) : std::nullopt;
  }

  // `name.startswith("get_")` stands for the glob get_*.
  std::optional<NameTest> affix_test(const Expr& call) const {
    const std::string_view method = called_name(call);
    if (!is_one_of(method, {"startswith", "endswith"}) || !call[0].is(ExprKind::kAttribute) ||
        !call[0][0].is_name(asked_) || call.items.size() != 2)
      return std::nullopt;
    NameTest test;
    for (const Expr& affix : call[1].is(ExprKind::kTuple) ? call[1].items : call.items.from(1)) {
      if (!affix.is(ExprKind::kString)) return std::nullopt;
      const std::string text = syntax::string_value(affix);
      test.names.words.insert(method == "startswith" ? text + '*' : '*' + text);
    }
    return test;
  }

  std::optional<NameTest> name_test(const Expr& condition) {
    if (condition.is(ExprKind::kBoolean)) {
      NameTest all;
      for (const Expr& operand : condition.items) {
        std::optional<NameTest> test = name_test(operand);
        const bool is_plain = test && !test->is_negated;
        if (condition.text == "and" && is_plain) return test;
        if (condition.text == "or" && !is_plain) return std::nullopt;
        if (is_plain) all.names.words.merge(test->names.words);
      }
      return condition.text == "or" ? std::optional(std::move(all)) : std::nullopt;
    }
    if (condition.is(ExprKind::kUnary) && condition.text == "not") {
      std::optional<NameTest> test = name_test(condition[0]);
      if (test) test->is_negated = !test->is_negated;
      return test;
    }
    if (condition.is(ExprKind::kCall)) return affix_test(condition);
    if (!condition.is(ExprKind::kCompare) || condition.items.size() != 3) return std::nullopt;
    const std::string_view sign = condition[1].text;
    const Expr& other = condition[condition[0].is_name(asked_) ? 2 : 0];
    std::optional<NameTest> test;
    if (condition[0].is_name(asked_) && is_one_of(sign, {"in", "not in"})) {
      test = table_test(other);
    } else if ((condition[0].is_name(asked_) || condition[2].is_name(asked_)) &&
               is_one_of(sign, {"==", "!="}) && other.is(ExprKind::kString)) {
      test = NameTest{.names = {.words = {syntax::string_value(other)}}};
    }
    if (test) test->is_negated = sign == "!=" || sign == "not in";
    return test;
  }

  Hook::Served target_of_name(const Expr& expr) {
    const std::string dotted = syntax::dotted_name(expr);
    if (dotted.empty() || !receiver_.empty() || locals_.contains(dotted.substr(0, dotted.find('.'))))
      return {};
    const std::vector<std::string_view> parts = split(dotted, '.');
    Hook::Served target{scope_.module().name(), {parts.begin(), parts.end()}};
    const auto local = imports_.find(parts[0]);
    if (local == imports_.end()) return target;
    const auto [stmt, alias] = local->second;
    if (stmt->is(StmtKind::kImportFrom)) {
      target.module = source_of_import(scope_.module(), *stmt);
      target.attributes[0] = alias->name;
    } else {
      target.module = alias->as.empty() ? parts[0] : alias->name;
      target.attributes.erase(target.attributes.begin());
    }
    return target;
  }

  // `globals()[f"_{name}"]` or `globals()["_old_" + name]`
  Hook::Served target_of_global(const Expr& expr, const std::string& name) {
    if (!expr.is(ExprKind::kSubscript) || called_name(expr[0]) != "globals") return {};
    const Expr& key = expr[1];
    const bool is_sum = key.is(ExprKind::kBinary) && key[0].is(ExprKind::kString) && key[1].is_name(asked_);
    if (!is_sum && !key.is(ExprKind::kFormatted)) return {};
    return {scope_.module().name(),
            {is_sum ? syntax::string_value(key[0]) + name
                    : replaced(syntax::string_value(key), "{" + std::string(asked_) + "}", name)}};
  }

  // An entry of a table may hold the object, or strings such as ".cart", "shop.cart:add" and "add".
  Hook::Served target_of_entry(const Expr& entry, const std::string& name) {
    if (is_reference(entry)) return target_of_name(entry);
    Hook::Served target{.attributes = {name}};
    const std::string package(scope_.module().package());
    for (const Expr& item : entry.is(ExprKind::kTuple) ? entry.items : List<Expr>(&entry, 1)) {
      if (!item.is(ExprKind::kString)) continue;
      const std::string text = replaced(syntax::string_value(item), ":", ".");
      for (const std::string& path : {text, package + text, (package + '.').append(text)}) {
        const bool is_whole = scope_.module().program().find(path) != nullptr;
        const bool has_name = !is_whole && contains(text.substr(text.starts_with('.')), ".");
        if (!target.module.empty() ||
            (!is_whole && (!has_name || !scope_.module().program().find(parent_of(path)))))
          continue;
        target.module = is_whole ? path : parent_of(path);
        if (has_name) target.attributes = {std::string(last_part(path))};
      }
    }
    return target;
  }

  void serve(const NameTest& test, const Expr* result, const std::string& deprecated) {
    std::map<std::string, const Expr*> entries;
    const Expr* table = test.table;
    if (table != nullptr && table->is(ExprKind::kDict)) {
      for (const Expr& pair : table->items) {
        if (pair.is(ExprKind::kPair) && pair[0].is(ExprKind::kString))
          entries[syntax::string_value(pair[0])] = &pair[1];
      }
    }
    for (const std::string& name : test.names.words) {
      if (contains(name, "*")) {
        if (std::ranges::count(hook_.patterns, name) == 0) hook_.patterns.push_back(name);
        continue;
      }
      const auto entry = entries.find(name);
      Hook::Served served = result != nullptr ? target_of_global(*result, name) : Hook::Served();
      if (served.module.empty() && entry != entries.end()) served = target_of_entry(*entry->second, name);
      if (served.module.empty() && result != nullptr && test.names.words.size() == 1)
        served = target_of_name(*result);
      served.deprecated = deprecated;
      for (const std::string_view ending : {"}", "!r}"}) {
        const std::string field = "{" + std::string(asked_).append(ending);
        served.deprecated =
            replaced(served.deprecated, field, ending == "}" ? name : syntax::string_literal(name));
      }
      hook_.served.try_emplace(name, std::move(served));
    }
  }

  // Outside any test, the name may go to a table, to another module or to a base. Any other use computes.
  void note_lookups(const Expr& whole) {
    syntax::walk(whole, [&](const Expr& expr) {
      const std::string_view function = called_name(expr);
      const List<Expr> arguments = arguments_of(expr);
      const bool is_indexed = expr.is(ExprKind::kSubscript) && expr[1].is_name(asked_);
      if (is_indexed || (function == "get" && expr[0].is(ExprKind::kAttribute) && !arguments.empty() &&
                         arguments[0].is_name(asked_))) {
        std::optional<NameTest> test = table_test(is_indexed ? expr[0] : expr[0][0]);
        hook_.is_open = hook_.is_open || !test;
        if (test) tables_.push_back(std::move(*test));
      } else if (function == "getattr" && arguments.size() >= 2 && arguments[1].is_name(asked_)) {
        const Value source = receiver_.empty() ? value_of(arguments[0]) : Value();
        hook_.is_open = hook_.is_open || !source.is(ValueKind::kModule);
        if (source.is(ValueKind::kModule)) hook_.forwarded.push_back(&source.slot->module());
      } else if (!is_one_of(function, {"__getattr__", "__getattribute__"})) {
        hook_.is_open = hook_.is_open || expr.is_name(asked_);
        return !contains(function, "warn") && !function.ends_with("Error");
      }
      has_lookup_ = true;
      return false;
    });
  }

  // Gives the test that the rest of the block stands under, where the statement refuses all other names.
  std::optional<NameTest> branches(const Stmt& stmt, const NameTest* under, const std::string& deprecated) {
    std::optional<NameTest> rest;
    for (const syntax::Clause& clause : stmt.clauses) {
      std::optional<NameTest> test = stmt.is(StmtKind::kIf) ? name_test(clause.value) : std::nullopt;
      if (stmt.is(StmtKind::kMatch) && stmt.value.is_name(asked_)) {
        const Expr& pattern = clause.target;
        for (const Expr& each : pattern.is(ExprKind::kBinary) ? pattern.items : List<Expr>(&pattern, 1)) {
          if (each.is(ExprKind::kString))
            (test ? *test : test.emplace()).names.words.insert(syntax::string_value(each));
        }
      }
      if (only_refuses(clause.body)) {
        if (test && test->is_negated) rest = std::move(test);
      } else if (test && !test->is_negated) {
        block(clause.body, &*test, deprecated);
        // A branch may leave its answer for a later `return`.
        if (!clause.body.back().is(StmtKind::kRaise)) serve(*test, nullptr, deprecated);
        has_lookup_ = has_lookup_ || !clause.body.back().is(StmtKind::kReturn);
      } else {
        if (under == nullptr && !rest) note_lookups(clause.value);
        block(clause.body, rest ? &*rest : under, deprecated);
      }
    }
    return rest;
  }

  void block(List<Stmt> body, const NameTest* under, std::string deprecated) {
    std::optional<NameTest> narrowed;
    const Expr* result = nullptr;
    for (const Stmt& stmt : body) {
      for (const syntax::Alias& alias : stmt.aliases)
        imports_[alias.as.empty() ? alias.name.substr(0, alias.name.find('.')) : alias.as] = {&stmt, &alias};
      if (stmt.is(StmtKind::kExpr) && deprecated.empty())
        deprecated = deprecation_in(resolver_, site_, stmt.value, asked_);
      if (stmt.is(StmtKind::kAssign) && stmt.operands[0].is(ExprKind::kName))
        locals_[stmt.operands[0].text] = &stmt.value;
      if (!stmt.clauses.empty()) {
        std::optional<NameTest> rest = branches(stmt, under, deprecated);
        if (rest) under = &narrowed.emplace(std::move(*rest));
      } else if (under == nullptr && !stmt.is(StmtKind::kRaise) && !is_message(stmt)) {
        note_lookups(stmt.value);
      }
      if (!stmt.is(StmtKind::kReturn)) continue;
      result = &stmt.value;
      // It gives something for a name that it has not looked at.
      hook_.is_open = hook_.is_open || (under == nullptr && !has_lookup_);
      for (const NameTest& table : tables_) serve(table, nullptr, deprecated);
    }
    if (under != nullptr && result != nullptr) serve(*under, result, deprecated);
  }

  static bool is_message(const Stmt& stmt) {
    const Expr& value = stmt.value;
    const Expr& text = called_name(value) == "format" && value[0].is(ExprKind::kAttribute) ? value[0][0]
                       : value.is(ExprKind::kBinary)                                       ? value[0]
                                                                                           : value;
    return stmt.is(StmtKind::kAssign) && (text.is(ExprKind::kFormatted) || text.is(ExprKind::kString)) &&
           contains(text.text, " ");
  }

  Slot& scope_;
  Site site_;
  std::string_view asked_;
  std::string_view receiver_;
  Resolver resolver_{Resolver::Reach::kPlain};
  std::map<std::string_view, std::pair<const Stmt*, const syntax::Alias*>> imports_;
  std::map<std::string_view, const Expr*> locals_;
  std::vector<NameTest> tables_;
  bool has_lookup_ = false;
  Hook hook_;
};

Hook read_hook(Slot& scope) {
  const Bindings bindings = scope["__getattr__"].bindings();
  if (std::ranges::none_of(bindings, &NameBinding::binds)) return {};
  Resolver resolver(Resolver::Reach::kPlain);
  const Resolution found = resolver.resolve({&scope}, "__getattr__");
  if (found.binding == nullptr) return {};
  const NameBinding& function = *found.binding;
  const bool is_readable = !scope.in_stub() && !function.branch.typing_only && function.facts != nullptr &&
                           !function.facts->body.empty() && !function.definition().parameters.empty();
  if (!is_readable) return {.is_open = true};
  return HookReader(scope, function.definition()).read(function.facts->body);
}

}  // namespace

const Hook& hook_of(Slot& scope) { return scope.ask<read_hook>(); }

}  // namespace gitapi::python::names
