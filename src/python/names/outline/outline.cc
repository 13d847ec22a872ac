#include "gitapi/python/names/outline.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "gitapi/model/text.h"
#include "python/names/outline/scope.h"

namespace gitapi::python::names {
namespace {

void sort_by_name(Scope& scope) {
  // Bindings are large, so pointers are sorted.
  std::vector<const NameBinding*> sorted;
  sorted.reserve(scope.bindings.size());
  for (const NameBinding& binding : scope.bindings) sorted.push_back(&binding);
  std::ranges::sort(sorted, [](const NameBinding* a, const NameBinding* b) {
    const int order = a->name.compare(b->name);
    return order != 0 ? order < 0 : a < b;
  });
  std::vector<NameBinding> bindings;
  bindings.reserve(sorted.size());
  for (const NameBinding* binding : sorted) bindings.push_back(*binding);
  scope.bindings = std::move(bindings);
  for (const std::unique_ptr<Scope>& inner : scope.classes) sort_by_name(*inner);
}

std::unique_ptr<Scope> index_bindings(const std::vector<Outline::Part>& parts) {
  auto top = std::make_unique<Scope>();
  std::vector<Scope*> open{top.get()};
  std::uint32_t order = 0;
  for (const auto& [piece, lines_before] : parts) {
    top->is_modern = top->is_modern || piece->is_modern;
    for (const NameBinding& each : piece->bindings) {
      Scope& scope = *open[each.depth];
      NameBinding& binding = scope.bindings.emplace_back(each);
      binding.line += lines_before;
      binding.order = order++;
      scope.digest = mix(scope.digest, binding.digest);
      if (!binding.is(BindingKind::kClass)) continue;
      open.resize(each.depth + 1U);
      binding.members = open.emplace_back(scope.classes.emplace_back(std::make_unique<Scope>()).get());
    }
  }
  sort_by_name(*top);
  return top;
}

bool is_accessor(const NameBinding& binding) {
  return binding.is(BindingKind::kFunction) &&
         std::ranges::any_of(binding.definition().decorators, [&](const Expr& decorator) {
           return decorator.is(ExprKind::kAttribute) && decorator[0].is_name(binding.name);
         });
}

// The definition that a reader would look for: not an overload, a setter, a fallback or a later rebinding.
std::optional<int> line_among(Bindings bindings) {
  const auto merit = [](const NameBinding& binding) {
    return std::tuple(binding.binds(), !binding.branch.typing_only, binding.kind <= BindingKind::kClass,
                      !is_accessor(binding), !binding.branch.unlikely, binding.order);
  };
  const auto best = std::ranges::max_element(bindings, {}, merit);
  return best != bindings.end() ? std::optional(best->line) : std::nullopt;
}

std::optional<int> line_of_store(const Scope& scope, std::string_view name) {
  std::optional<std::pair<bool, int>> best;
  for (const NameBinding& method : scope.bindings) {
    for_each_store(method, [&](const syntax::Store& store) {
      const std::pair place(method.name != "__init__", store.line - method.stmt->line + method.line);
      if (store.name == name && (!best || place < *best)) best = place;
    });
  }
  return best ? std::optional(best->second) : std::nullopt;
}

}  // namespace

Bindings Scope::find(std::string_view name) const {
  const auto first = std::ranges::lower_bound(bindings, name, {}, &NameBinding::name);
  return {first,
          std::find_if(first, bindings.end(), [&](const NameBinding& each) { return each.name != name; })};
}

std::vector<Bindings> Scope::groups() const {
  std::vector<Bindings> found;
  for (std::size_t first = 0, end = 1; first < bindings.size(); ++end) {
    if (end < bindings.size() && bindings[end].name == bindings[first].name) continue;
    found.emplace_back(&bindings[first], end - first);
    first = end;
  }
  return found;
}

const NameBinding* class_among(Bindings bindings) {
  const NameBinding* best = nullptr;
  const auto merit = [](const NameBinding& binding) {
    return std::tuple(!binding.branch.typing_only, !binding.branch.unlikely, binding.branch.block == 0);
  };
  for (const NameBinding& binding : bindings) {
    if (!binding.is(BindingKind::kClass)) continue;
    if (best == nullptr || merit(binding) > merit(*best) || binding.branch.block == 0) best = &binding;
  }
  return best;
}

void for_each_store(const NameBinding& function, const std::function<void(const syntax::Store&)>& visit) {
  if (!function.is(BindingKind::kFunction)) return;
  for (const syntax::Store& store : function.definition().stores) visit(store);
  if (function.facts == nullptr) return;
  for (const syntax::Store& store : function.facts->stores) visit(store);
}

Outline::Outline(std::vector<Part> parts, std::size_t weight) : parts_(std::move(parts)), weight_(weight) {
  for (const Part& part : parts_) digest_ = mix(digest_, part.piece->digest);
}

Outline::Outline(Problem error) : error_(std::move(error)) {}
Outline::~Outline() = default;

const Scope& Outline::scope() const {
  std::call_once(indexed_, [this] { scope_ = index_bindings(parts_); });
  return *scope_;
}

std::optional<int> Outline::line_of(std::string_view qualified_name) const {
  const Scope* holder = &scope();
  const std::string_view name = last_part(qualified_name);
  Bindings owner;
  if (name.size() < qualified_name.size()) {
    for (const std::string_view part : split(parent_of(qualified_name), '.')) {
      owner = holder->find(part);
      const NameBinding* type = class_among(owner);
      if (type == nullptr) return line_among(owner);
      holder = type->members;
    }
  }
  std::optional<int> line = line_among(holder->find(name));
  if (line || owner.empty()) return line;
  line = name == "__init__" ? line_among(holder->find("__new__")) : line_of_store(*holder, name);
  const auto attached = std::ranges::find(owner, name, &NameBinding::word);
  return line ? line : attached != owner.end() ? attached->line : class_among(owner)->line;
}

}  // namespace gitapi::python::names
