#include "python/names/resolve/warnings.h"

#include "gitapi/python/syntax/spelling.h"

namespace gitapi::python::names {
namespace {

bool names_deprecation(std::string_view name) {
  return contains(name, "Deprecat") || name == "FutureWarning" || name.starts_with("RemovedIn");
}

bool is_deprecation_category(Resolver& resolver, const Site& site, const Expr& category) {
  return names_deprecation(last_name(category)) ||
         resolver.any_ancestor(resolver.evaluate(site, category),
                               [](const Value& type) { return names_deprecation(type.short_name()); });
}

std::string without_fields(std::string text, std::string_view kept) {
  for (std::size_t open = text.find('{'); open != std::string::npos; open = text.find('{', open + 1)) {
    const std::size_t close = text.find('}', open);
    if (close == std::string::npos) break;
    const std::string field = text.substr(open + 1, close - open - 1);
    if (kept.empty() || (field != kept && field != std::string(kept) + "!r"))
      text.replace(open, close + 1 - open, "...");
  }
  return text;
}

std::string read_deprecation_of_module(Slot& top) {
  Resolver resolver;
  for (const NameBinding& warning : top[kWarningName].bindings()) {
    std::string message = deprecation_in(resolver, {&top, warning.order}, *warning.value);
    if (!message.empty()) return message;
  }
  return {};
}

}  // namespace

const std::string& deprecation_of_module(Slot& top) { return top.ask<read_deprecation_of_module>(); }

std::string message_of(Resolver& resolver, const Site& site, const Expr& expr, std::string_view kept) {
  const Resolver::Step step(resolver);
  if (!step) return {};
  if (is_reference(expr)) {
    const Value value = resolver.evaluate(site, expr);
    const bool is_constant = value.is(ValueKind::kData) && value.assigned() != nullptr;
    return is_constant ? message_of(resolver, value.site(), *value.assigned()) : "";
  }
  if (!expr.is(ExprKind::kString) && !expr.is(ExprKind::kFormatted)) return {};
  std::string message;
  for (const char c : syntax::string_value(expr)) {
    const bool is_space = c == ' ' || c == '\n' || c == '\t' || c == '\r';
    if (!is_space || (!message.empty() && message.back() != ' ')) message += is_space ? ' ' : c;
  }
  return std::string(trimmed(expr.is(ExprKind::kFormatted) ? without_fields(message, kept) : message));
}

std::string deprecation_in(Resolver& resolver, const Site& site, const Expr& call, std::string_view kept) {
  const std::string_view function = called_name(call);
  if (!contains(function, "warn")) return {};
  const Expr* message = argument_at(arguments_of(call), 0, "message");
  const Expr* category = argument_at(arguments_of(call), 1, "category");
  // The warning may be made first, as in `warn(DeprecationWarning(message))`.
  if (category == nullptr && message != nullptr && message->is(ExprKind::kCall)) {
    category = &(*message)[0];
    message = argument_at(arguments_of(*message), 0);
  }
  if (!contains(function, "deprecat") &&
      (category == nullptr || !is_deprecation_category(resolver, site, *category)))
    return {};
  std::string text = message != nullptr ? message_of(resolver, site, *message, kept) : "";
  return text.empty() ? "deprecated" : text;
}

}  // namespace gitapi::python::names
