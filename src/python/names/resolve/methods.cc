#include "python/names/resolve/methods.h"

#include <algorithm>

namespace gitapi::python::names {
namespace {

// A decorator, a metaclass or a base may make a constructor from its annotations.
bool may_generate_constructor(Slot& type) {
  const NameBinding* statement = class_among(type.bindings());
  return statement == nullptr || !statement->definition().decorators.empty() ||
         std::ranges::any_of(type.scope().bindings,
                             [](const NameBinding& each) { return each.stmt->is(StmtKind::kAnnotated); });
}

}  // namespace

Value method_among(Resolver& resolver, std::span<const Ancestor> order, std::string_view name) {
  for (const Ancestor& each : order) {
    if (each.own == nullptr) {
      if (each.standard == nullptr || std::ranges::count(each.standard->members, name, &Member::name) > 0)
        break;
      continue;
    }
    const Resolution found = resolver.resolve({each.own}, name);
    if (found.binding != nullptr && !found.binding->branch.typing_only)
      return found.value.is(ValueKind::kFunction) ? found.value : Value();
    if (name == "__init__" && may_generate_constructor(*each.own)) break;
  }
  return {};
}

}  // namespace gitapi::python::names
