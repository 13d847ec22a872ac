#include "python/names/values/literals.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <optional>

#include "gitapi/model/limits.h"
#include "gitapi/python/api/literals.h"
#include "gitapi/python/syntax/spelling.h"
#include "python/names/resolve/lineage.h"

namespace gitapi::python::names {
namespace {

constexpr std::size_t kMostItems = 100;
constexpr std::size_t kLongestText = 2000;

std::optional<long long> integer_in(std::string_view text, int base = 10) {
  long long value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

Literal number_literal(std::string_view written) {
  std::string text = replaced(lower_case(written), "_", "");
  if (text.ends_with('j')) return {"complex", text};
  if (text.ends_with('l')) text.pop_back();
  const int base = text.starts_with("0x") ? 16 : text.starts_with("0o") ? 8 : text.starts_with("0b") ? 2 : 10;
  if (base == 10 && text.find_first_of(".e") != std::string::npos) {
    text = fmt::format("{}", std::strtod(text.c_str(), nullptr));
    return {"float", text.find_first_of(".en") == std::string::npos ? text + ".0" : text};
  }
  const std::optional<long long> value = base != 10 ? integer_in(std::string_view(text).substr(2), base)
                                                    : integer_in(text, text[0] == '0' ? 8 : 10);
  return {"int", value ? std::to_string(*value) : text};
}

std::optional<long long> calculate(long long a, std::string_view sign, long long b) {
  long long result = 1;
  if (sign == "|") return a | b;
  if (sign == "+") return __builtin_add_overflow(a, b, &result) ? std::nullopt : std::optional(result);
  if (sign == "-") return __builtin_sub_overflow(a, b, &result) ? std::nullopt : std::optional(result);
  if (sign == "*") return __builtin_mul_overflow(a, b, &result) ? std::nullopt : std::optional(result);
  if ((sign != "<<" && sign != "**") || b < 0 || b > 62) return std::nullopt;
  if (sign == "<<") return calculate(a, "*", 1LL << b);
  while (b-- > 0) {
    if (__builtin_mul_overflow(result, a, &result)) return std::nullopt;
  }
  return result;
}

class LiteralReader {
 public:
  enum class Size { kAbridged, kWhole };
  LiteralReader(Resolver& resolver, Size size) : resolver_(resolver), is_whole_(size == Size::kWhole) {}

  std::optional<Literal> read(const Site& site, const Expr& expr) {
    const Resolver::Step step(resolver_);
    std::optional<Literal> literal = step ? read_kind(site, expr) : std::nullopt;
    if (literal && literal->text.size() > (is_whole_ ? kMaxFileBytes : kLongestText))
      literal->text = abridged(literal->type, literal->text);
    return literal;
  }

 private:
  std::optional<Literal> read_kind(const Site& site, const Expr& expr) {
    switch (expr.kind) {
      case ExprKind::kConstant:
        return Literal{expr.text == "None"  ? "NoneType"
                       : expr.text == "..." ? "ellipsis"
                                            : "bool",
                       std::string(expr.text)};
      case ExprKind::kNumber:
        return number_literal(expr.text);
      case ExprKind::kString:
        return Literal{"str", syntax::string_literal(syntax::string_value(expr))};
      case ExprKind::kBytes:
        return Literal{"bytes", syntax::string_literal(syntax::string_value(expr), true)};
      case ExprKind::kFormatted:
        return Literal{"str"};
      case ExprKind::kComprehension:
        return Literal{std::string(expr.text)};
      case ExprKind::kTuple:
        return display(site, expr.items, "tuple");
      case ExprKind::kList:
        return display(site, expr.items, "list");
      case ExprKind::kSet:
        return display(site, expr.items, "set");
      case ExprKind::kDict:
        return display(site, expr.items, "dict");
      case ExprKind::kUnary:
        return negation(site, expr);
      case ExprKind::kBinary:
        return arithmetic(site, expr);
      case ExprKind::kCall:
        return conversion(site, expr);
      default:
        return is_reference(expr) ? variable(resolver_.evaluate(site, expr)) : std::nullopt;
    }
  }

  std::optional<Literal> variable(const Value& value) {
    if (!value.is(ValueKind::kData) || value.assigned() == nullptr) return std::nullopt;
    if (is_enum_member(value)) {
      const std::string& type = value.slot->parent()->name();
      return Literal{"enum " + type, type + "." + value.slot->name()};
    }
    const Resolver::Step step(resolver_, value.binding, value.slot);
    std::optional<Literal> literal = step ? read(value.site(), *value.assigned()) : std::nullopt;
    if (literal && is_changed_later(*value.slot)) literal->text.clear();
    return literal;
  }

  std::string text_of(const Site& site, const Expr& expr) {
    if (!expr.is(ExprKind::kPair)) return read(site, expr).value_or(Literal()).text;
    const std::string key = text_of(site, expr[0]);
    const std::string value = text_of(site, expr[1]);
    return key.empty() || value.empty() ? "" : key + ": " + value;
  }

  Literal display(const Site& site, List<Expr> items, std::string_view type) {
    Literal literal{std::string(type)};
    const bool is_large = items.size() > kMostItems;
    std::vector<std::string> texts;
    for (const Expr& item : items) {
      // Following each item of a large table would use up the resolver's steps.
      if (texts.emplace_back(is_large ? syntax::spell(item) : text_of(site, item)).empty()) return literal;
    }
    if (type != "tuple" && type != "list") std::ranges::sort(texts);
    const std::string text = join(texts, ", ");
    if (is_large && !is_whole_) return {literal.type, abridged(type, text)};
    literal.text = type == "tuple"                  ? "(" + text + (texts.size() == 1 ? ",)" : ")")
                   : type == "list"                 ? "[" + text + "]"
                   : type != "dict" && text.empty() ? literal.type + "()"
                   : type == "frozenset"            ? "frozenset({" + text + "})"
                                                    : "{" + text + "}";
    return literal;
  }

  // `frozenset(["a", "b"])` and `dict()`
  std::optional<Literal> conversion(const Site& site, const Expr& call) {
    const std::string_view type = called_name(call);
    if (!is_one_of(type, {"tuple", "list", "set", "frozenset", "dict"}) ||
        !resolver_.evaluate(site, call[0]).is_foreign(type))
      return std::nullopt;
    if (call.items.size() == 1) return display(site, {}, type);
    const bool is_display =
        call[1].is(ExprKind::kList) || call[1].is(ExprKind::kTuple) || call[1].is(ExprKind::kSet);
    return is_display && type != "dict" ? display(site, call[1].items, type) : Literal{std::string(type)};
  }

  std::optional<Literal> negation(const Site& site, const Expr& expr) {
    std::optional<Literal> literal = expr.text == "-" ? read(site, expr[0]) : std::nullopt;
    if (!literal || literal->text.empty() || (literal->type != "int" && literal->type != "float"))
      return std::nullopt;
    literal->text = literal->text[0] == '-' ? literal->text.substr(1) : "-" + literal->text;
    return literal;
  }

  std::optional<Literal> arithmetic(const Site& site, const Expr& expr) {
    std::optional<long long> result;
    for (const Expr& operand : expr.items) {
      const std::optional<long long> value = integer_in(text_of(site, operand));
      result = !value ? std::nullopt : result ? calculate(*result, expr.text, *value) : value;
      if (!result) return std::nullopt;
    }
    return result ? std::optional(Literal{"int", std::to_string(*result)}) : std::nullopt;
  }

  Resolver& resolver_;
  bool is_whole_;
};

std::string name_of_default(Resolver& resolver, const Site& site, const Expr& expr) {
  if (expr.is(ExprKind::kLambda)) return "function lambda";
  if (called_name(expr) == "cast" && expr.items.size() == 3) return name_of_default(resolver, site, expr[2]);
  const bool is_bare_call = expr.is(ExprKind::kCall) && expr.items.size() == 1;
  const Value value = resolver.evaluate(site, is_bare_call ? expr[0] : expr);
  std::string name(value.short_name());
  const bool is_class =
      value.is(ValueKind::kClass) || value.is_foreign("object") || standard_class(value.name) != nullptr;
  if (is_class) return is_bare_call ? name + " object" : "class " + name;
  if (value.is(ValueKind::kForeign)) return value.name + (is_bare_call ? "()" : "");
  if (is_bare_call) return syntax::spell(expr);
  if (value.is(ValueKind::kFunction)) return "function " + name;
  if (value.is(ValueKind::kData) && value.assigned() != nullptr) {
    const Resolver::Step step(resolver, value.binding, value.slot);
    const Expr& assigned = *value.assigned();
    // The name of a table says more than its first hundred entries.
    if (step && assigned.span.end - assigned.span.begin < 100)
      return name_of_default(resolver, value.site(), assigned);
    return name;
  }
  return is_reference(expr) ? std::string(expr.text) : syntax::spell(expr);
}

}  // namespace

std::optional<Literal> literal_of(Resolver& resolver, const Site& site, const Expr& expr) {
  return LiteralReader(resolver, LiteralReader::Size::kAbridged).read(site, expr);
}

std::string whole_literal(Resolver& resolver, const Site& site, const Expr& expr) {
  return LiteralReader(resolver, LiteralReader::Size::kWhole).read(site, expr).value_or(Literal()).text;
}

std::string abridged(std::string_view type, std::string_view text) {
  return fmt::format("<{} {:08x}>", type, stable_hash(text) & 0xffffffffU);
}

bool is_changed_later(Slot& variable) {
  return std::ranges::any_of(variable.bindings(), [](const NameBinding& binding) {
    return binding.is(BindingKind::kMutation) || binding.is(BindingKind::kTemporary) ||
           binding.branch.in_loop;
  });
}

bool is_enum_member(const Value& value) {
  if (!value.is(ValueKind::kData) || !value.binding->is(BindingKind::kAssignment) || !value.slot->in_class())
    return false;
  const std::string& name = value.slot->name();
  if (name.starts_with("__") || (name.starts_with('_') && name.ends_with('_'))) return false;
  const Expr* expr = value.assigned();
  const bool is_descriptor =
      expr != nullptr &&
      (expr->is(ExprKind::kLambda) ||
       is_one_of(called_name(*expr), {"nonmember", "property", "staticmethod", "classmethod"}));
  return !is_descriptor && lineage_of(*value.slot->parent()).is_enum();
}

std::string spell_default(Resolver& resolver, const Site& site, const Expr& expr) {
  std::optional<Literal> literal = literal_of(resolver, site, expr);
  if (literal && literal->type == "str" && literal->text.size() > kLongestShownString)
    return abridged(literal->type, literal->text);
  return literal && !literal->text.empty() ? std::move(literal->text)
                                           : "<" + name_of_default(resolver, site, expr) + ">";
}

}  // namespace gitapi::python::names
