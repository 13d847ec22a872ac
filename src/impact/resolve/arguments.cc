#include "impact/resolve/arguments.h"

#include "gitapi/python/api/binding.h"
#include "gitapi/python/api/spelling.h"
#include "gitapi/python/names/expressions.h"

namespace gitapi::impact {

using python::names::is_one_of;

std::optional<Arguments> arguments_for(const Target& callee, Arguments arguments) {
  const Symbol& symbol = *callee.last();
  if (symbol.signature.empty() || symbol.signature.receivers == 0) return arguments;
  const bool is_allocator =
      last_part(symbol.name) == "__new__" && callee.steps.back().depth != Step::kElsewhere;
  if (!is_allocator && (callee.is_bound || python::binding_of(symbol.member()) == python::Binding::kClass))
    return arguments;
  if (arguments.positional == 0) return arguments.more_positions ? std::optional(arguments) : std::nullopt;
  --arguments.positional;
  arguments.values.erase(arguments.values.begin());
  return arguments;
}

std::optional<std::vector<int>> bind_some(const Arguments& arguments, const SpelledSignature& signature) {
  std::vector<Parameter> params(signature.params().begin(), signature.params().end());
  for (Parameter& param : params) param.default_value.emplace();
  return python::bind_arguments({arguments.positional, arguments.keywords}, params, *signature.data);
}

bool binds(const Arguments& arguments, const SpelledSignature& signature) {
  if (arguments.is_open()) return bind_some(arguments, signature).has_value();
  return python::bind_arguments({arguments.positional, arguments.keywords}, signature.params(),
                                *signature.data)
      .has_value();
}

std::optional<bool> is_of_type(std::string_view literal, const python::Type& type) {
  using enum python::Type::Kind;
  const bool is_text = literal.ends_with('\'') || literal.ends_with('"');
  const auto unquoted = [](std::string_view text) { return text.substr(1, text.size() - 2); };
  if (type.kind == kNone) return literal == "None";
  if (type.kind == kLiteral)
    return is_text && type.name.size() >= 2 ? unquoted(literal) == unquoted(type.name) : literal == type.name;
  if (type.kind == kUnion) {
    std::optional<bool> any = false;
    for (const python::SharedType& member : type.arguments) {
      const std::optional<bool> one = is_of_type(literal, *member);
      if (one == true) return true;
      if (!one) any.reset();
    }
    return any;
  }
  if (type.kind != kClass) return std::nullopt;
  if (type.name == "str") return is_text;
  const bool is_truth = literal == "True" || literal == "False";
  const bool is_whole = is_truth || literal.find_first_not_of("0123456789_") == literal.npos;
  if (is_truth ? is_one_of(type.name, {"bool", "int", "float"})
               : is_whole && is_one_of(type.name, {"int", "float"}))
    return true;
  if (is_one_of(type.name, {"int", "float", "bool"}) && (is_text || literal == "None")) return false;
  return is_one_of(type.name, {"slice", "type", "bytes", "list"}) ? std::optional(false) : std::nullopt;
}

SpelledSignature spelled_like(const Symbol& callable, const Signature& signature) {
  const bool has_receiver = callable.is_member() && callable.facts().binding != python::Binding::kStatic &&
                            !signature.params.empty();
  return {{std::shared_ptr<void>(), &signature}, &python::kPythonSpelling, has_receiver ? 1U : 0U};
}

}  // namespace gitapi::impact
