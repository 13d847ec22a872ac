// The part of the resolver that goes from a class to its bases.
#include <algorithm>

#include "gitapi/model/limits.h"
#include "gitapi/python/api/type.h"
#include "python/names/resolve/resolver.h"

namespace gitapi::python::names {

void Resolver::add_base(const Site& site, const Expr& base, std::vector<Value>& bases) {
  const Step step(*this);
  if (base.is(ExprKind::kKeyword)) return;
  if (step && called_name(base) == "with_metaclass" && base.items.size() > 1) {
    for (const Expr& each : base.items.from(2)) add_base(site, each, bases);
    return;
  }
  if (is_one_of(called_name(base), {"namedtuple", "NamedTuple"})) {
    bases.push_back({.kind = ValueKind::kForeign, .name = "typing.NamedTuple"});
    return;
  }
  Value value = step ? evaluate(site, without_subscript(base)) : Value();
  if (value.is(ValueKind::kData) && value.assigned() != nullptr) {
    // `Base = Box[int]`, or a class that is wrapped or made by a call.
    const Step alias(*this, value.binding, value.slot);
    if (alias) return add_base(value.site(), *value.assigned(), bases);
  }
  if (value.is(ValueKind::kForeign) && parent_of(value.name) == "typing") {
    const SharedType type = named_type(value.name);
    if (type->kind == Type::Kind::kClass) value.name = type->name;
  }
  if (value.is_foreign("object")) return;
  const bool is_class = value.is(ValueKind::kClass) || value.is(ValueKind::kForeign);
  bases.push_back(is_class ? std::move(value) : Value{ValueKind::kUnknown});
}

std::vector<Value> Resolver::bases_of(const Value& type) {
  std::vector<Value> bases;
  if (!type.is(ValueKind::kClass)) return bases;
  const Expr* call = type.assigned();
  if (call == nullptr) {
    for (const Expr& base : type.binding->definition().bases) add_base(type.site(), base, bases);
    return bases;
  }
  Value maker = evaluate(type.site(), (*call)[0]);
  if (maker.is_foreign("type")) {
    if (!(*call)[2].is(ExprKind::kTuple)) return {{ValueKind::kUnknown}};
    for (const Expr& base : (*call)[2].items) add_base(type.site(), base, bases);
    const Expr& members = (*call)[3];
    if (!members.is(ExprKind::kDict) || !members.items.empty()) bases.push_back({ValueKind::kUnknown});
    return bases;
  }
  if (maker.is_foreign("collections.namedtuple")) maker.name = "typing.NamedTuple";
  return {maker};
}

bool Resolver::any_ancestor(const Value& type, const std::function<bool(const Value&)>& test) {
  std::vector<Value> pending{type};
  std::vector<const Slot*> seen;
  while (!pending.empty() && seen.size() < 4 * kMaxNesting) {
    const Value each = std::move(pending.back());
    pending.pop_back();
    if (each.slot != nullptr && std::ranges::count(seen, each.slot) > 0) continue;
    seen.push_back(each.slot);
    const Step step(*this);
    if (!step) return false;
    if (test(each)) return true;
    const Step into_bases(*this, each.binding, nullptr);
    if (!into_bases) continue;
    const std::vector<Value> bases = bases_of(each);
    pending.insert(pending.end(), bases.rbegin(), bases.rend());
  }
  return false;
}

Value Resolver::class_of(const Value& instance) {
  if (!instance.is(ValueKind::kData)) return {};
  if (instance.binding->is(BindingKind::kClass)) return {ValueKind::kClass, instance.slot, instance.binding};
  const Expr* call = instance.assigned();
  if (call == nullptr || !call->is(ExprKind::kCall)) return {};
  const Step step(*this, instance.binding, nullptr);
  Value type = step ? evaluate(instance.site(), without_subscript((*call)[0])) : Value();
  if (call->items.size() == 2 && calls_its_argument(type)) type = evaluate(instance.site(), (*call)[1]);
  return type.is(ValueKind::kClass) ? type : Value();
}

}  // namespace gitapi::python::names
