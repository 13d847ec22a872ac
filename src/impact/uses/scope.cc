#include "impact/uses/scope.h"

#include <algorithm>

namespace gitapi::impact {
namespace {

constexpr std::size_t kFewVariables = 16;

}  // namespace

std::size_t Scope::number_of(std::string_view name) const {
  if (!numbers.empty()) {
    const auto found = numbers.find(name);
    return found == numbers.end() ? kAbsent : found->second;
  }
  const auto found = std::ranges::find(variables, name, &Variable::name);
  return found == variables.end() ? kAbsent : static_cast<std::size_t>(found - variables.begin());
}

std::size_t Scope::add(std::string_view name) {
  if (const std::size_t known = number_of(name); known != kAbsent) return known;
  variables.push_back({name});
  for (std::size_t at = numbers.size(); variables.size() > kFewVariables && at < variables.size(); ++at)
    numbers.emplace(variables[at].name, at);
  return variables.size() - 1;
}

Value& Scope::value(std::size_t variable) {
  if (values.size() <= variable) values.resize(variables.size());
  return values[variable];
}

void Scope::bind(std::string_view name, Value bound, int at) {
  const std::size_t number = add(name);
  Variable& variable = variables[number];
  variable.is_hidden = false;
  value(number) = bound;
  if (bound == kNothing) return;
  if (variable.first == kNothing) variable.first = bound;
  variable.is_varied |= variable.first != bound;
  bindings.push_back({number, at, bound});
}

std::pair<Scope*, std::size_t> Scope::owner_of(std::string_view name) {
  for (Scope* scope = this; scope != nullptr; scope = scope->parent) {
    if (scope != this && scope->kind == Kind::kClass) continue;
    const std::size_t number = scope->number_of(name);
    if (number == kAbsent || scope->variables[number].is_hidden) continue;
    Scope* declared = scope->variables[number].declared;
    // After its own assignment, a function sees that.
    if (declared == nullptr || scope->variables[number].first != kNothing) return {scope, number};
    return {declared, declared->add(name)};
  }
  return {nullptr, kAbsent};
}

Value Scope::when_called(std::size_t variable, const Scope& inner, Terms& terms) {
  Value result = value(variable);
  if (!variables[variable].is_varied) return result != kNothing ? result : variables[variable].first;
  std::vector<Event> history;
  std::ranges::copy_if(bindings, std::back_inserter(history),
                       [&](const Event& event) { return event.variable == variable; });
  if (result == kNothing && !history.empty()) result = history.back().value;
  const auto add_value_at = [&](int at) {
    const auto last =
        std::find_if(history.rbegin(), history.rend(), [&](const Event& event) { return event.line < at; });
    if (last != history.rend()) result = terms.join(result, last->value);
  };
  if (inner.defined == kNothing) add_value_at(inner.line);
  for (const Event& mention : mentions) {
    if (mention.value == inner.defined) add_value_at(mention.line);
  }
  return result;
}

void merge_into(Values& merged, const Values& other, Terms& terms) {
  if (merged.size() < other.size()) merged.resize(other.size());
  for (std::size_t at = 0; at < other.size(); ++at) {
    if (merged[at] != other[at]) merged[at] = terms.join(merged[at], other[at]);
  }
}

}  // namespace gitapi::impact
