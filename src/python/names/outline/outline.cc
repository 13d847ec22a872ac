#include "gitapi/python/names/outline.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <tuple>

#include "gitapi/model/text.h"
#include "python/names/outline/scope.h"

namespace gitapi::python::names {
namespace {

// A binding of a piece, at its place in one version of the file.
struct PlacedBinding {
  std::uint64_t start = 0;  // the first bytes of its name, which settle most comparisons
  const NameBinding* binding = nullptr;
  int lines_before = 0;
  std::uint32_t order = 0;
  const Scope* members = nullptr;

  bool operator<(const PlacedBinding& other) const {
    if (start != other.start) return start < other.start;
    const int by_name = binding->name.compare(other.binding->name);
    return by_name != 0 ? by_name < 0 : order < other.order;
  }
};

std::uint64_t start_of(std::string_view name) {
  std::uint64_t start = 0;
  for (std::size_t i = 0; i < sizeof start; ++i)
    start = start << 8 | (i < name.size() ? static_cast<unsigned char>(name[i]) : 0U);
  return start;
}

struct OpenScope {
  Scope* scope = nullptr;
  std::vector<PlacedBinding> placed;
};

void close_scope(OpenScope& open) {
  Scope& scope = *open.scope;
  std::sort(open.placed.begin(), open.placed.end());
  scope.bindings.reserve(open.placed.size());
  for (const PlacedBinding& each : open.placed) {
    NameBinding& binding = scope.bindings.emplace_back(*each.binding);
    binding.line += each.lines_before;
    binding.order = each.order;
    binding.members = each.members;
  }
  scope.whole_digest = scope.digest;
  for (const std::unique_ptr<Scope>& inner : scope.classes)
    scope.whole_digest = mix(scope.whole_digest, inner->whole_digest);
}

std::unique_ptr<Scope> index_bindings(const std::vector<Outline::Part>& parts) {
  auto top = std::make_unique<Scope>();
  std::vector<OpenScope> open{{top.get()}};
  const auto close_down_to = [&](std::size_t depth) {
    for (; open.size() > depth; open.pop_back()) close_scope(open.back());
  };
  std::uint32_t order = 0;
  for (const auto& [piece, lines_before, is_method] : parts) {
    for (const NameBinding& each : piece->bindings) {
      Scope& scope = *open[each.depth].scope;
      scope.digest = mix(scope.digest, each.digest);
      Scope* members = each.is(BindingKind::kClass)
                           ? scope.classes.emplace_back(std::make_unique<Scope>()).get()
                           : nullptr;
      open[each.depth].placed.push_back({start_of(each.name), &each, lines_before, order++, members});
      if (members == nullptr) continue;
      close_down_to(each.depth + 1U);
      open.push_back({members});
    }
  }
  close_down_to(0);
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
  if (const std::string_view shared = parent_of(name, kBindingMark); !shared.empty()) {
    const Bindings all = find(shared);
    std::size_t number = 0;
    std::from_chars(name.data() + shared.size() + 1, name.data() + name.size(), number);
    return number > 0 && number <= all.size() ? all.subspan(number - 1, 1) : Bindings();
  }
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

bool takes_only_stars(const syntax::Definition& function) {
  using Kind = syntax::Parameter::Kind;
  const List<syntax::Parameter> all = function.parameters;
  return (all.size() == 2 || all.size() == 3) && all.back().kind == Kind::kKwargs &&
         all[all.size() - 2].kind == Kind::kVarargs;
}

void for_each_store(const NameBinding& function, const std::function<void(const syntax::Store&)>& visit) {
  if (!function.is(BindingKind::kFunction)) return;
  for (const syntax::Store& store : function.definition().stores) visit(store);
  if (function.facts == nullptr) return;
  for (const syntax::Store& store : function.facts->stores) visit(store);
}

Outline::Outline(std::vector<Part> parts, std::size_t weight) : parts_(std::move(parts)), weight_(weight) {
  for (const Part& part : parts_) {
    digest_ = mix(digest_, part.piece->digest);
    is_modern_ = is_modern_ || part.piece->is_modern;
  }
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
