// Values and variables. Functions, calls and decorators have files of their own.
#include "python/names/values/describer.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include "python/names/outline/conditions.h"
#include "python/names/resolve/lineage.h"
#include "python/names/resolve/warnings.h"
#include "python/names/values/inference.h"
#include "python/names/values/literals.h"

namespace gitapi::python::names {
namespace {

Draft foreign_draft(const Value& value) {
  Draft draft = unsettled_draft();
  if (standard_class(value.name) != nullptr) draft = {.member = {.kind = Member::Kind::kClass}};
  if (parent_of(value.name) == "typing") draft.member.form = Member::Form::kTypeAlias;
  draft.facts.foreign = true;
  draft.facts.origin = value.name;
  return draft;
}

// `Box[int]` has the members of Box.
std::string class_behind_alias(Resolver& resolver, const Site& site, const Expr& expr) {
  const Value head = resolver.evaluate(site, without_subscript(expr));
  return head.is(ValueKind::kClass) ? head.slot->path() : std::string();
}

// `try: import yaml; HAS_YAML = True` tells of the machine, and is no constant.
bool is_probe(Slot& flag) {
  return flag.bindings().size() > 1 &&
         std::ranges::any_of(flag.bindings(), [](const NameBinding& each) { return each.branch.in_try; });
}

// The order of branches says nothing.
void tidy(std::vector<std::string>& values, const std::string& likeliest) {
  std::erase(values, likeliest);
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

const NameBinding* last_annotated(Slot& name) {
  const NameBinding* found = nullptr;
  for (const NameBinding& binding : name.bindings()) {
    if (binding.annotation != nullptr && (found == nullptr || !binding.branch.unlikely)) found = &binding;
  }
  return found;
}

}  // namespace

Slot* stub_twin(Slot& name) {
  if (name.in_stub()) return nullptr;
  Module& module = name.module();
  if (name.parent() == nullptr) return module.has_stub() ? &module.stub() : nullptr;
  if (Slot* scope = stub_twin(*name.parent())) {
    Slot& twin = (*scope)[name.name()];
    return twin.bindings().empty() ? nullptr : &twin;
  }
  if (name.in_class() || class_among(name.bindings()) == nullptr) return nullptr;
  for (std::string_view above = parent_of(module.name()); !above.empty(); above = parent_of(above)) {
    Module& package = module.program().open(above);
    if (!package.has_stub() || class_among(package.stub()[name.name()].bindings()) == nullptr) continue;
    if (Resolver().resolve({&package.code()}, name.name()).value.slot == &name)
      return &package.stub()[name.name()];
  }
  return nullptr;
}

void Describer::add_stub(Draft& draft, Slot& name) {
  Slot* twin = stub_twin(name);
  if (twin == nullptr) return;
  const Value declared = resolver_.resolve({twin->parent()}, twin->name()).value;
  if (!declared.is_known() || declared.slot == nullptr || !declared.slot->in_stub()) return;
  Draft stub = describe(declared);
  if (draft.facts.unsettled && !draft.facts.foreign) {
    // The code knows which names are one object.
    if (stub.member.kind != Member::Kind::kClass && !draft.facts.origin.empty())
      stub.facts.origin = draft.facts.origin;
    draft = std::move(stub);
  } else if (draft.member.kind == stub.member.kind) {
    // An overloaded stub has no one signature, so the code's own annotations stay.
    if (!stub.typing.overloads.empty()) stub.typing.call = std::move(draft.typing.call);
    if (stub.typing.value == nullptr) stub.typing.value = draft.typing.value;
    draft.typing = std::move(stub.typing);
    if (draft.facts.deprecated.empty()) draft.facts.deprecated = stub.facts.deprecated;
  }
}

void Describer::add_variants(Draft& draft, const Value& value, std::string_view name, bool in_class) {
  Variants variants = draft.facts.variants ? *draft.facts.variants : Variants();
  for (const Value& other : resolver_.alternatives(value)) {
    if (other.is(ValueKind::kClass)) {
      variants.classes.push_back(other.slot->path());
    } else if (other.is(ValueKind::kData)) {
      std::string text = other.binding->branch.outdated ? "" : describe(other).facts.value;
      if (!text.empty()) variants.values.push_back(std::move(text));
    } else if (Draft function = describe(other); function.is_callable()) {
      function.facts.doubtful = other.binding->branch.outdated;
      if (in_class) as_method(function, name);
      variants.functions.push_back(finish(std::move(function), name));
    }
  }
  tidy(variants.values, draft.facts.value);
  if (variants != Variants()) draft.facts.variants = Boxed(std::move(variants));
}

Draft Describer::describe(const Value& value) {
  if (value.is(ValueKind::kForeign)) return foreign_draft(value);
  if (!value.is_known()) return unsettled_draft();
  Draft draft = unsettled_draft();
  const Resolver::Step step(resolver_, value.binding, &value.slot->top());
  if (value.is(ValueKind::kModule)) {
    draft = {.member = {.kind = Member::Kind::kModule}};
  } else if (step && value.is(ValueKind::kClass)) {
    draft = of_class(value);
  } else if (step) {
    draft = value.is(ValueKind::kFunction) ? function(value) : variable(value);
    add_stub(draft, *value.slot);
    if (value.is_bound && draft.is_callable()) bind_receiver(draft);
    if (value.is_bound && !draft.is_callable()) draft = unsettled_draft();
  }
  if (draft.member.kind != Member::Kind::kClass || draft.facts.origin.empty())
    draft.facts.origin = value.is_bound ? "" : value.slot->path();
  // `nan = NaN = NAN` are one object, though nothing tells what that is.
  const Expr* assigned = value.is(ValueKind::kData) && !value.slot->in_class() ? value.assigned() : nullptr;
  if (draft.facts.unsettled && assigned != nullptr && assigned->is(ExprKind::kName))
    draft.facts.origin = value.slot->module().name() + "." + std::string(assigned->text);
  return draft;
}

Draft Describer::of_class(const Value& value) {
  Draft draft{.member = {.kind = Member::Kind::kClass}};
  std::string& deprecated = draft.facts.deprecated;
  if (value.assigned() != nullptr) return draft;
  for (const Expr& decorator : value.binding->definition().decorators) {
    if (deprecated.empty()) deprecated = deprecation_by(value.site(), decorator);
  }
  for (const std::string_view name : {"__init__", "__new__"}) {
    for (const NameBinding& constructor : (*value.slot)[name].bindings()) {
      if (deprecated.empty() && constructor.facts != nullptr && constructor.facts->warning != nullptr)
        deprecated = deprecation_in(resolver_, value.site().for_body(), *constructor.facts->warning);
    }
  }
  return draft;
}

Draft Describer::variable(const Value& value) {
  const NameBinding& binding = *value.binding;
  const Site site = value.site();
  const Expr* expr = value.assigned();
  if (is_enum_member(value))
    return attribute_draft(Member::Form::kEnumMember, "enum " + value.slot->parent()->name());
  if (binding.is(BindingKind::kClass)) return instance(site, resolver_.class_of(value));
  const NameBinding* annotated = last_annotated(*value.slot);
  const bool is_alias =
      binding.is(BindingKind::kTypeAlias) ||
      (annotated != nullptr && has_qualifier(resolver_, site, *annotated->annotation, "TypeAlias"));
  if (expr != nullptr && is_alias) {
    Draft draft = attribute_draft(Member::Form::kTypeAlias);
    TypeReader reader = types();
    if (binding.is(BindingKind::kTypeAlias)) reader.declare(binding.definition().type_parameters, site);
    draft.typing.value = reader.read(site, *expr);
    draft.facts.see = class_behind_alias(resolver_, site, *expr);
    return draft;
  }
  const bool has_value = expr != nullptr && !(value.slot->in_stub() && is_constant(*expr, "..."));
  Draft draft = has_value ? describe(site, *expr) : unsettled_draft();
  if (binding.is(BindingKind::kDeclaration) && value.slot->in_class())
    draft = attribute_draft(Member::Form::kAnnotation);
  if (is_changed_later(*value.slot) || (draft.member.type == "bool" && is_probe(*value.slot))) {
    draft.facts.value.clear();
    draft.facts.variants = {};
  }
  // A placeholder says nothing of what a function later puts there.
  if (is_changed_later(*value.slot) && binding.assigns_none()) draft = unsettled_draft();
  if (annotated != nullptr) annotate(draft, site, *annotated->annotation);
  return draft;
}

void Describer::annotate(Draft& draft, const Site& site, const Expr& annotation) {
  if (draft.is_function || draft.member.kind == Member::Kind::kClass ||
      draft.member.kind == Member::Kind::kModule)
    return;
  const auto is_qualified = [&](std::string_view word) {
    return has_qualifier(resolver_, site, annotation, word);
  };
  if (is_qualified("TypeAlias")) return;
  draft.facts.final = is_qualified("Final");
  if (!annotation.is(ExprKind::kSubscript) && !annotation.is(ExprKind::kString) &&
      (draft.facts.final || is_qualified("ClassVar")))
    return;
  const SharedType type = types().read(site, annotation);
  // A proxy is what it declares, and not the class that stands in for that.
  const bool is_object =
      draft.member.form == Member::Form::kValue && draft.facts.value.empty() &&
      (draft.is_callable() || draft.facts.unsettled || !parent_of(draft.member.type).empty());
  if (is_object && type->kind == Type::Kind::kClass) {
    Facts facts{.known = kKnownFromSource, .final = draft.facts.final};
    facts.unsettled = is_one_of(type->name, {"collections.abc.Callable", "type"});
    SharedType stand_in = draft.is_callable() ? draft.typing.value : nullptr;
    if (!draft.is_callable() && !draft.member.type.empty())
      stand_in = make_type(Type::Kind::kClass, draft.member.type);
    draft = {.member = {.type = facts.unsettled ? "" : type->name}, .facts = std::move(facts)};
    draft.typing.inferred = std::move(stand_in);
  }
  if (!draft.is_callable()) draft.typing.value = type;
  // The annotation is the descriptor's own class, unlike a getter's.
  if (draft.member.form == Member::Form::kProperty) draft.typing.inferred = type;
}

// `"\\" if WINDOWS else "/"`
Draft Describer::either_constant(const Site& site, const Expr& conditional) {
  const Holds holds = when_holds(conditional[1]);
  const bool is_negated = conditional[1].is(ExprKind::kUnary) && conditional[1].text == "not";
  const bool is_first = holds == Holds::kUnknown ? !is_negated : is_likely(holds);
  // A name that is such a choice itself would double the work at each step.
  const auto describe_arm = [&](const Expr& arm) {
    return is_reference(arm) && !literal_of(resolver_, site, arm) ? unsettled_draft() : describe(site, arm);
  };
  const Draft draft = describe_arm(conditional[is_first ? 0 : 2]);
  const Draft other = describe_arm(conditional[is_first ? 2 : 0]);
  if (draft.facts.value.empty() || other.facts.value.empty() || draft.member.type != other.member.type)
    return unsettled_draft();
  Draft constant = attribute_draft(Member::Form::kValue, draft.member.type);
  constant.facts.value = draft.facts.value;
  if (holds == Holds::kOnNewPython || holds == Holds::kOnOldPython) return constant;
  Variants variants{.values = {other.facts.value}};
  for (const Draft* each : {&draft, &other}) {
    if (each->facts.variants)
      std::ranges::copy(each->facts.variants->values, std::back_inserter(variants.values));
  }
  tidy(variants.values, constant.facts.value);
  if (!variants.values.empty()) constant.facts.variants = Boxed(std::move(variants));
  return constant;
}

bool Describer::is_type_expression(const Site& site, const Expr& expr) {
  if (expr.is(ExprKind::kBinary))
    return expr.text == "|" &&
           std::ranges::any_of(expr.items, [&](const Expr& item) { return is_type_expression(site, item); });
  const Value head = resolver_.evaluate(site, without_subscript(expr));
  if (head.is(ValueKind::kClass)) return !expr.is(ExprKind::kSubscript) || !lineage_of(*head.slot).is_enum();
  if (head.is(ValueKind::kForeign))
    return is_one_of(parent_of(head.name), {"typing", "collections.abc"}) ||
           standard_class(head.name) != nullptr;
  const Resolver::Step step(resolver_, head.binding, nullptr);
  return step && head.assigned() != nullptr && is_type_expression(head.site(), *head.assigned());
}

Draft Describer::describe(const Site& site, const Expr& expr) {
  const Resolver::Step step(resolver_);
  if (!step) return unsettled_draft();
  if (is_reference(expr)) return describe(resolver_.evaluate(site, expr));
  if (expr.is(ExprKind::kLambda)) {
    return {.member = {.kind = Member::Kind::kCallable, .signature = Boxed(signature(site, expr.parameters))},
            .is_function = true};
  }
  if (std::optional<Literal> literal = literal_of(resolver_, site, expr)) {
    Draft draft = attribute_draft(Member::Form::kValue, std::move(literal->type));
    // A finding could not show a template or a text for people.
    const bool is_prose = draft.member.type == "str" &&
                          (literal->text.size() > kLongestShownString || contains(literal->text, "\\n"));
    draft.facts.value = is_prose ? abridged(draft.member.type, literal->text) : std::move(literal->text);
    return draft;
  }
  if (expr.is(ExprKind::kCall)) return call(site, expr);
  if (expr.is(ExprKind::kConditional)) return either_constant(site, expr);
  if (!is_type_expression(site, expr)) return unsettled_draft();
  Draft draft = attribute_draft(Member::Form::kTypeAlias);
  draft.typing.value = types().read(site, expr);
  draft.facts.see = class_behind_alias(resolver_, site, expr);
  return draft;
}

}  // namespace gitapi::python::names
