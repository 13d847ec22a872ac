#include "python/names/resolve/word_lists.h"

#include "gitapi/python/syntax/spelling.h"

namespace gitapi::python::names {
namespace {

class WordReader {
 public:
  explicit WordReader(Resolver& resolver) : resolver_(resolver) {}

  WordList of(const Site& site, const Expr* expr) {
    WordList list{.is_present = true};
    const Resolver::Step step(resolver_);
    list.is_exact = step && expr != nullptr;
    if (list.is_exact) add(site, *expr, list);
    return list;
  }

  // Of the statements before `order`.
  WordList of(Slot& slot, std::uint32_t order) {
    WordList list;
    for (const NameBinding& binding : slot.bindings()) {
      if (binding.order >= order || binding.is(BindingKind::kDeclaration)) continue;
      if (binding.is(BindingKind::kDeletion) || binding.branch.typing_only) continue;
      const Resolver::Step step(resolver_, &binding, &slot);
      list.is_present = true;
      if (step && !binding.branch.in_loop) {
        apply(slot, binding, list);
      } else {
        list.is_exact = false;
      }
    }
    return list;
  }

 private:
  static void join(WordList more, WordList& list) {
    list.is_exact = list.is_exact && more.is_exact && more.is_present;
    list.words.merge(more.words);
  }

  void apply(Slot& slot, const NameBinding& binding, WordList& list) {
    const Site site{slot.parent(), binding.order};
    const bool always_runs = binding.branch.block == 0;
    WordList more{.is_present = true};
    if (binding.is(BindingKind::kImport)) {
      more = of_value(site, resolver_.imported(slot.module(), *binding.stmt, *binding.alias));
    } else if (binding.is(BindingKind::kAssignment) ||
               is_one_of(binding.word, {"+=", "|=", "extend", "update"})) {
      more = of(site, binding.value);
    } else if (binding.value != nullptr && is_one_of(binding.word, {"append", "add", "remove", "discard"})) {
      add_word(*binding.value, more);
    } else {
      more.is_exact = false;
    }
    if (is_one_of(binding.word, {"remove", "discard"})) {
      if (always_runs && more.is_exact) list.words.erase(*more.words.begin());
    } else if (binding.binds() && always_runs) {
      list = std::move(more);
    } else {
      join(std::move(more), list);
    }
  }

  WordList of_value(const Site& site, const Value& value) {
    if (!value.is(ValueKind::kData)) return {.is_present = true, .is_exact = false};
    return of(*value.slot, &value.slot->top() == &site.scope->top() ? site.order : Site::kEnd);
  }

  static void add_word(const Expr& item, WordList& list) {
    if (item.is(ExprKind::kString)) {
      list.words.insert(syntax::string_value(item));
    } else if (item.is(ExprKind::kAttribute) && item.text == "__name__" && is_reference(item[0])) {
      list.words.emplace(item[0].text);
    } else {
      list.is_exact = false;
    }
  }

  void add_call(const Site& site, const Expr& call, WordList& list) {
    const std::string_view name = called_name(call);
    const List<Expr> arguments = arguments_of(call);
    if (call[0].is(ExprKind::kName) &&
        is_one_of(name, {"list", "tuple", "set", "frozenset", "sorted", "dict"})) {
      for (const Expr& argument : arguments) {
        if (!argument.is(ExprKind::kKeyword)) join(of(site, &argument), list);
        if (argument.is(ExprKind::kKeyword) && name == "dict") list.words.emplace(argument.text);
      }
    } else if (!call[0].is(ExprKind::kAttribute) || !arguments.empty()) {
      list.is_exact = false;
    } else if (name == "split" && call[0][0].is(ExprKind::kString)) {
      const std::string text = replaced(replaced(syntax::string_value(call[0][0]), "\n", " "), "\t", " ");
      for (const std::string_view word : split(text, ' ')) {
        if (!word.empty()) list.words.emplace(word);
      }
    } else {
      join(of(site, is_one_of(name, {"copy", "keys"}) ? &call[0][0] : nullptr), list);
    }
  }

  void add(const Site& site, const Expr& expr, WordList& list) {
    if (is_reference(expr)) return join(of_value(site, resolver_.evaluate(site, expr)), list);
    if (expr.is(ExprKind::kCall)) return add_call(site, expr, list);
    if (expr.is(ExprKind::kBinary) && is_one_of(expr.text, {"+", "|"})) {
      for (const Expr& operand : expr.items) join(of(site, &operand), list);
    } else if (expr.is(ExprKind::kBinary) && expr.text == "-") {
      WordList rest = of(site, &expr[0]);
      for (const Expr& operand : expr.items.from(1)) {
        for (const std::string& word : of(site, &operand).words) rest.words.erase(word);
      }
      join(std::move(rest), list);
    } else if (expr.is(ExprKind::kConditional)) {
      for (const Expr* branch : {&expr[0], &expr[2]}) join(of(site, branch), list);
    } else if (expr.is(ExprKind::kList) || expr.is(ExprKind::kTuple) || expr.is(ExprKind::kSet) ||
               expr.is(ExprKind::kDict)) {
      for (const Expr& item : expr.items) {
        if (item.is(ExprKind::kStarred)) {
          join(of(site, &item[0]), list);
        } else {
          add_word(item.is(ExprKind::kPair) ? item[0] : item, list);
        }
      }
    } else {
      list.is_exact = false;
    }
  }

  Resolver& resolver_;
};

WordList read_all(Slot& top) {
  Resolver resolver(Resolver::Reach::kPlain);
  WordList list = WordReader(resolver).of(top["__all__"], Site::kEnd);
  if (list.is_exact || top.in_stub() || !top.module().has_stub()) return list;
  WordList declared = WordReader(resolver).of(top.module().stub()["__all__"], Site::kEnd);
  return declared.is_present && declared.is_exact ? declared : list;
}

}  // namespace

WordList words_of(Resolver& resolver, const Site& site, const Expr& expr) {
  return WordReader(resolver).of(site, &expr);
}

WordList words_of(Resolver& resolver, const Value& variable) {
  if (!variable.is(ValueKind::kData)) return {.is_present = true, .is_exact = false};
  return WordReader(resolver).of(*variable.slot, Site::kEnd);
}

const WordList& all_of(Slot& top) { return top.ask<read_all>(); }

}  // namespace gitapi::python::names
