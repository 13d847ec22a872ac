// Names in scopes. Imports are in imports.cc, and the attributes of classes in ancestors.cc.
#include "python/names/resolve/resolver.h"

#include <algorithm>
#include <tuple>

#include "gitapi/model/limits.h"
#include "python/names/outline/conditions.h"
#include "python/names/resolve/standard.h"
#include "python/names/resolve/stars.h"

namespace gitapi::python::names {
namespace {

// The largest real question, a typed SDK's method with its overloads, takes about a tenth of this.
constexpr int kMostSteps = 100'000;

// An annotation in a class means the builtin `list`, even beside a method or a field of that name.
bool may_name_type(const NameBinding& binding) {
  if (!binding.is(BindingKind::kAssignment))
    return !binding.is(BindingKind::kFunction) && !binding.is(BindingKind::kDeclaration);
  if (binding.annotation != nullptr) return last_name(*binding.annotation) == "TypeAlias";
  const Expr* value = binding.value;
  return value != nullptr && (is_reference(*value) || value->is(ExprKind::kSubscript) ||
                              value->is(ExprKind::kBinary) || called_name(*value) == "TypeVar");
}

bool is_seen(const NameBinding& binding, const Site& site) {
  if (binding.order >= site.order && !site.scope->in_stub()) return false;
  // What a class declares for checkers, something else usually supplies.
  if (site.scope->parent() != nullptr) return site.view == View::kRuntime || may_name_type(binding);
  return site.view == View::kTyping || !binding.branch.typing_only;
}

// The bindings that may be in force, the likeliest first.
std::vector<const NameBinding*> choices_among(Bindings bindings, const Site& site) {
  std::vector<const NameBinding*> choices;
  for (const NameBinding& binding : bindings) {
    if (binding.kind > BindingKind::kDeletion || !is_seen(binding, site)) continue;
    if (!binding.is(BindingKind::kDeclaration)) {
      std::erase_if(choices, [&](const NameBinding* earlier) {
        // Blocks are numbered as they are entered, so a later one that has ended lies inside this one.
        const bool is_inside =
            binding.is(BindingKind::kDeletion) && earlier->branch.block > binding.branch.block;
        return binding.branch.block == 0 || (earlier->piece == binding.piece &&
                                             (is_inside || earlier->branch.block == binding.branch.block));
      });
    }
    if (binding.binds() && choices.size() < kMaxNesting) choices.push_back(&binding);
  }
  if (choices.size() < 2) return choices;
  std::ranges::stable_sort(choices, {}, [&](const NameBinding* binding) {
    const Branch& branch = binding->branch;
    return std::tuple(binding->is(BindingKind::kDeclaration), binding->is(BindingKind::kTemporary),
                      site.view == View::kTyping ? branch.runtime_only : branch.typing_only, branch.unlikely,
                      binding->assigns_none(), branch.block != 0);
  });
  return choices;
}

bool may_define(const NameBinding& binding) {
  return !binding.branch.typing_only &&
         (binding.kind <= BindingKind::kClass || binding.is(BindingKind::kImport) ||
          (binding.is(BindingKind::kAssignment) && binding.value != nullptr));
}

bool makes_class(const Value& function) {
  return function.is(ValueKind::kForeign) &&
         is_one_of(function.name,
                   {"collections.namedtuple", "typing.NamedTuple", "typing.TypedDict", "enum.Enum",
                    "enum.IntEnum", "enum.StrEnum", "enum.Flag", "enum.IntFlag", "type"});
}

}  // namespace

Resolver::Step::Step(Resolver& resolver, const NameBinding* binding, const Slot* slot) : resolver_(resolver) {
  const std::pair key(binding, slot);
  is_allowed_ = ++resolver.steps_ < kMostSteps && resolver.active_.size() < 2 * kMaxNesting &&
                (binding == nullptr || std::ranges::count(resolver.active_, key) == 0);
  if (resolver.active_.capacity() == 0) resolver.active_.reserve(16);
  resolver.active_.push_back(key);
}

Value Resolver::evaluate(const Site& site, const Expr& expr) {
  if (expr.is(ExprKind::kName)) return lookup(site, expr.text);
  const Step step(*this);
  if (!step || !expr.is(ExprKind::kAttribute)) return {ValueKind::kUnknown};
  return attribute(evaluate(site, expr[0]), expr.text, site.view);
}

Value Resolver::lookup(const Site& site, std::string_view name) {
  if (site.scope->parent() != nullptr) {
    if (Value value = resolve(site, name).value) return value;
    // A class whose header has changed may also have moved past the module's names.
    for (Slot* type = site.scope; type->parent() != nullptr; type = type->parent()) type->bindings();
  }
  Slot& top = site.scope->top();
  if (Value value = resolve({&top, site.order, site.view}, name).value) return value;
  if (is_builtin_class(name)) return {.kind = ValueKind::kForeign, .name = standard_name(std::string(name))};
  Module& module = top.module();
  if (module.has_submodule(name))
    return module_named(module.program(), module.name() + "." + std::string(name));
  if (site.view == View::kRuntime) {
    if (Value value = resolve(Site{&top}.for_types(), name).value) return value;
  }
  const bool has_typing =
      reach_ == Reach::kFull && !top[kStarName].bindings().empty() && stars_of(top).has_typing;
  if (has_typing) return {.kind = ValueKind::kForeign, .name = "typing." + std::string(name)};
  return {};
}

Resolution Resolver::resolve(const Site& site, std::string_view name) {
  Slot& slot = (*site.scope)[name];
  const Bindings bindings = slot.bindings();
  // Nearly every name is bound once, or not at all.
  const NameBinding* sole =
      bindings.size() == 1 && bindings[0].binds() && is_seen(bindings[0], site) ? bindings.data() : nullptr;
  const std::vector<const NameBinding*> several =
      bindings.size() > 1 ? choices_among(bindings, site) : std::vector<const NameBinding*>();
  const std::span<const NameBinding* const> choices =
      sole != nullptr ? std::span<const NameBinding* const>(&sole, 1) : several;
  // A star that comes later wins, as it does over a `del`.
  const NameBinding* last = choices.empty() ? nullptr : choices.front();
  if (last == nullptr && !bindings.empty() && bindings.back().is(BindingKind::kDeletion) &&
      bindings.back().order < site.order)
    last = &bindings.back();
  Resolution best = through_stars(site, name, last);
  for (const NameBinding* binding : choices) {
    if (best.value.is_known() || (best.value && binding->assigns_none())) break;
    Value value = value_of(slot, *binding, site.view);
    if (value.is_known() || !best.value) best = {std::move(value), binding};
  }
  const auto is_other = [&](const NameBinding* binding) {
    return binding != best.binding && may_define(*binding);
  };
  if (best.value && std::ranges::any_of(choices, is_other)) best.value.fork = &slot;
  // `x = x` and `from . import x` may stand for what a star brought earlier.
  if (!best.value && !choices.empty()) {
    if (Resolution earlier = through_stars(site, name, nullptr); earlier.value) return earlier;
  }
  return best;
}

std::vector<Value> Resolver::alternatives(const Value& value) {
  std::vector<Value> others;
  if (value.fork == nullptr) return others;
  Slot& fork = *value.fork;
  for (const NameBinding* binding : choices_among(fork.bindings(), {fork.parent()})) {
    if ((&fork == value.slot && binding == value.binding) || !may_define(*binding)) continue;
    const bool needs_no_slot = binding->kind > BindingKind::kClass || binding == class_among(fork.bindings());
    Value other = value_of(needs_no_slot ? fork : slot_of_binding(fork, *binding), *binding, View::kRuntime);
    const bool is_definition = other.is(ValueKind::kFunction) || other.is(ValueKind::kClass);
    if (is_definition ? other.slot != value.slot
                      : other.is(ValueKind::kData) && other.binding != value.binding)
      others.push_back(std::move(other));
  }
  return others;
}

Value Resolver::value_of(Slot& slot, const NameBinding& binding, View view) {
  if (binding.is(BindingKind::kFunction)) return {ValueKind::kFunction, &slot, &binding};
  const Step step(*this, &binding, &slot);
  if (!step) return {};
  switch (binding.kind) {
    case BindingKind::kImport:
      return imported(slot.module(), *binding.stmt, *binding.alias, view);
    case BindingKind::kAssignment:
      return assigned_value(slot, binding, view);
    case BindingKind::kClass:
      break;
    default:
      return {ValueKind::kData, &slot, &binding};
  }
  if (&binding != class_among(slot.bindings())) return {ValueKind::kUnknown};
  for (const Expr& decorator : binding.definition().decorators) {
    if (calls_its_argument(evaluate({slot.parent(), binding.order}, decorator)))
      return {ValueKind::kData, &slot, &binding};
  }
  // A stub only describes the class that the code makes.
  if (slot.in_stub() && !slot.in_class() && slot.module().has_code()) {
    Value real = resolve({&slot.module().code()}, slot.name()).value;
    if (real.is(ValueKind::kClass)) return real;
  }
  return {ValueKind::kClass, &slot, &binding};
}

Value Resolver::assigned_value(Slot& slot, const NameBinding& binding, View view) {
  const Expr* expr = binding.value;
  while (expr != nullptr && expr->is(ExprKind::kConditional)) {
    const Holds holds = when_holds((*expr)[1]);
    if (holds == Holds::kUnknown) break;
    const bool is_reversed =
        view == View::kTyping && (holds == Holds::kForCheckers || holds == Holds::kAtRunTime);
    expr = &(*expr)[is_likely(holds) != is_reversed ? 0 : 2];
  }
  const Site site{slot.parent(), binding.order, view};
  if (expr != nullptr && is_reference(*expr)) {
    if (Value value = evaluate(site, *expr); value.is_known()) return value;
  } else if (expr != nullptr && expr == binding.value && expr->is(ExprKind::kCall)) {
    const Value function = evaluate(site, (*expr)[0]);
    if (class_among(slot.bindings()) != nullptr && decorates(*expr, slot.name()) &&
        !calls_its_argument(function)) {
      if (Value type = resolve(site, slot.name()).value; type.is(ValueKind::kClass)) return type;
    }
    const bool has_enough = expr->items.size() >= (function.name == "type" ? 4U : 3U);
    if (makes_class(function) && has_enough && class_among(slot.bindings()) == nullptr)
      return {ValueKind::kClass, &slot, &binding};
  }
  return {ValueKind::kData, &slot, &binding};
}

bool decorates(const Expr& call, std::string_view name) {
  const Expr* first = argument_at(arguments_of(call), 0);
  return first != nullptr && (first->is_name(name) || decorates(*first, name));
}

bool calls_its_argument(const Value& function) {
  if (!function.is(ValueKind::kFunction) || function.binding->definition().parameters.size() != 1)
    return false;
  const List<Stmt> body = function.binding->body();
  const auto is_plain = [](const Stmt& stmt) { return stmt.clauses.empty(); };
  if (body.empty() || !body.back().is(StmtKind::kReturn) || !std::ranges::all_of(body, is_plain))
    return false;
  const Expr* result = &body.back().value;
  const Stmt& earlier = body[body.size() > 1 ? body.size() - 2 : 0];
  if (result->is(ExprKind::kName) && earlier.is(StmtKind::kAssign) &&
      earlier.operands[0].is_name(result->text))
    result = &earlier.value;
  return result->is(ExprKind::kCall) &&
         (*result)[0].is_name(function.binding->definition().parameters[0].name);
}

bool is_class_in_stub(const Value& value, Module& module, std::string_view name) {
  return (value.is(ValueKind::kForeign) || value.is(ValueKind::kData)) && module.has_code() &&
         module.has_stub() && class_among(module.stub()[name].bindings()) != nullptr;
}

Slot& slot_of_binding(Slot& name, const NameBinding& binding) {
  return (*name.parent())[name.name() + kBindingMark + std::to_string(&binding - name.bindings().data() + 1)];
}

Value class_defined_by(Resolver& resolver, Slot& slot) {
  const Bindings bindings = slot.bindings();
  if (const NameBinding* type = class_among(bindings)) return {ValueKind::kClass, &slot, type};
  for (const NameBinding& binding : bindings) {
    if (!binding.is(BindingKind::kAssignment) || binding.value == nullptr ||
        !binding.value->is(ExprKind::kCall))
      continue;
    Value value = resolver.resolve({slot.parent(), binding.order + 1}, slot.name()).value;
    if (!value) value = resolver.resolve(Site{slot.parent()}.for_types(), slot.name()).value;
    if (value.is(ValueKind::kClass) && value.slot == &slot) return value;
  }
  return {};
}

}  // namespace gitapi::python::names
