#include "impact/resolve/arguments.h"

#include "gitapi/python/api/binding.h"
#include "gitapi/python/api/spelling.h"

namespace gitapi::impact {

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

SpelledSignature spelled_like(const Symbol& callable, const Signature& signature) {
  const bool has_receiver = callable.is_member() && callable.facts().binding != python::Binding::kStatic &&
                            !signature.params.empty();
  return {{std::shared_ptr<void>(), &signature}, &python::kPythonSpelling, has_receiver ? 1U : 0U};
}

}  // namespace gitapi::impact
