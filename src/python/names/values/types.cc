#include "python/names/values/types.h"

#include <algorithm>
#include <optional>
#include <string>

#include "gitapi/python/syntax/parse.h"
#include "gitapi/python/syntax/spelling.h"
#include "python/names/resolve/standard.h"
#include "python/names/values/literals.h"

namespace gitapi::python::names {
namespace {

using TypeKind = Type::Kind;

// Runs `use` on what stands between the quotes.
template <typename Use>
auto with_unquoted(const Expr& quoted, const Use& use) {
  const std::string text = "(" + syntax::string_value(quoted) + "\n)";
  const syntax::Tree tree = syntax::parse_expression(text);
  return use(tree.body.empty() ? Expr() : tree.body.front().value);
}

Generics read_generics(Slot& slot) {
  Generics generics;
  const NameBinding* type = class_among(slot.bindings());
  if (type == nullptr) return generics;
  Resolver resolver;
  const Site site{slot.parent()};
  TypeReader types(resolver);
  const List<Expr> bases = type->definition().bases;
  types.declare(type->definition().type_parameters, site);
  // Generic[...] and Protocol[...] decide the order.
  for (const bool is_list : {true, false}) {
    for (const Expr& base : bases) {
      if (!base.is(ExprKind::kSubscript)) continue;
      const Value head = resolver.evaluate(site.for_types(), base[0]);
      if ((head.is_foreign("typing.Generic") || head.is_foreign("typing.Protocol")) != is_list) continue;
      SharedType read = types.read(site, base);
      if (!is_list) {
        generics.bases.push_back(std::move(read));
        continue;
      }
      // A variable from another package is one all the same.
      for (const SharedType& each : read->arguments) {
        if (each->kind == TypeKind::kClass && each->name == "typing.Unpack") continue;
        generics.parameters.push_back({.name = std::string(last_part(each->name))});
      }
    }
  }
  for (TypeParameter& variable : types.variables()) {
    const auto listed = std::ranges::find(generics.parameters, variable.name, &TypeParameter::name);
    (listed != generics.parameters.end() ? *listed : generics.parameters.emplace_back()) =
        std::move(variable);
  }
  return generics;
}

}  // namespace

bool makes_type_variable(const Expr& expr) {
  return is_one_of(called_name(expr), {"TypeVar", "ParamSpec", "TypeVarTuple"});
}

void TypeReader::declare(List<syntax::Parameter> parameters, const Site& site) {
  for (const syntax::Parameter& each : parameters) variables_.push_back({each.name, site, &each});
}

bool TypeReader::is_declared(const Site& site, std::string_view name) const {
  const auto has_name = [&](const auto& each) { return each.name == name; };
  if (std::ranges::any_of(variables_,
                          [&](const Variable& each) { return each.declared != nullptr && has_name(each); }))
    return true;
  for (Slot* scope = site.scope; scope->parent() != nullptr; scope = scope->parent()) {
    const NameBinding* type = class_among(scope->bindings());
    if (type != nullptr && std::ranges::any_of(type->definition().type_parameters, has_name)) return true;
  }
  return false;
}

std::vector<SharedType> TypeReader::read_all(const Site& site, List<Expr> annotations) {
  std::vector<SharedType> types;
  types.reserve(annotations.size());
  for (const Expr& each : annotations) types.push_back(each ? read(site, each) : make_type(TypeKind::kAny));
  return types;
}

SharedType TypeReader::read(const Site& site, const Expr& annotation) {
  if (!annotation) return nullptr;
  const Resolver::Step step(resolver_);
  if (!step) return make_type(TypeKind::kOpaque, "...");
  if (is_reference(without_subscript(annotation))) return named(site.for_types(), annotation);
  if (is_constant(annotation, "None")) return make_type(TypeKind::kNone);
  if (is_constant(annotation, "...")) return make_type(TypeKind::kEllipsis);
  if (annotation.is(ExprKind::kBinary) && annotation.text == "|")
    return union_of(read_all(site, annotation.items));
  if (annotation.is(ExprKind::kList)) return make_type(TypeKind::kList, {}, read_all(site, annotation.items));
  if (annotation.is(ExprKind::kStarred)) return named_type("typing.Unpack", read_all(site, annotation.items));
  if (annotation.is(ExprKind::kString)) {
    if (SharedType type = with_unquoted(annotation, [&](const Expr& inner) { return read(site, inner); }))
      return type;
  }
  return make_type(TypeKind::kOpaque, syntax::spell(annotation));
}

SharedType TypeReader::literal(const Site& site, const Expr& expr) {
  if (is_constant(expr, "None")) return make_type(TypeKind::kNone);
  const Value value = resolver_.evaluate(site, expr);
  if (is_enum_member(value))
    return make_type(TypeKind::kLiteral, value.slot->name(),
                     {make_type(TypeKind::kClass, value.slot->parent()->path())});
  const std::optional<Literal> found = literal_of(resolver_, site, expr);
  return found && !found->text.empty() ? make_type(TypeKind::kLiteral, found->text) : read(site, expr);
}

SharedType TypeReader::named(const Site& site, const Expr& expr) {
  const Expr& head = without_subscript(expr);
  if (head.is(ExprKind::kName) && is_declared(site, head.text))
    return make_type(TypeKind::kVariable, std::string(head.text));
  Value value = resolver_.evaluate(site, head);
  // The annotation may have been evaluated before a function took the builtin's name.
  if (value.is(ValueKind::kFunction) && is_builtin_class(head.text))
    value = {.kind = ValueKind::kForeign, .name = std::string(head.text)};
  List<Expr> indices = indices_of(expr);
  if (value.is_foreign("typing.Annotated") && !indices.empty()) indices = {indices.begin(), 1};
  std::vector<SharedType> arguments;
  if (value.is_foreign("typing.Literal")) {
    for (const Expr& each : indices) arguments.push_back(literal(site, each));
  } else {
    arguments = read_all(site, indices);
  }
  // What exists only for checkers is an alias or a protocol, and no class that others must derive from.
  if (value.is(ValueKind::kForeign) && !value.name.starts_with("_typeshed."))
    return named_type(std::move(value.name), std::move(arguments));
  if (value.is(ValueKind::kClass))
    return make_type(TypeKind::kClass, value.slot->path(), std::move(arguments));
  if (value.is(ValueKind::kData) && value.assigned() != nullptr) {
    if (SharedType type = alias(value, arguments)) return type;
  }
  const std::string_view name =
      value.slot != nullptr && !value.slot->name().empty() ? value.slot->name() : head.text;
  return make_type(TypeKind::kOpaque, std::string(name), std::move(arguments));
}

SharedType TypeReader::alias(const Value& value, const std::vector<SharedType>& arguments) {
  const Expr* target = value.assigned();
  const std::string& name = value.slot->name();
  if (makes_type_variable(*target)) {
    if (std::ranges::count(variables_, name, &Variable::name) == 0)
      variables_.push_back({.name = name, .site = value.site(), .call = target});
    return make_type(TypeKind::kVariable, name);
  }
  const Expansion expansion = is_in_alias_ ? expand(resolver_, value) : value.slot->ask<read_expansion>();
  if (expansion.type == nullptr || expansion.variables.empty()) return expansion.type;
  TypeValues values;
  values.reserve(expansion.variables.size());
  for (const std::string& variable : expansion.variables)
    values.emplace_back(
        variable, values.size() < arguments.size() ? arguments[values.size()] : make_type(TypeKind::kAny));
  return unless_too_large(substituted(expansion.type, values));
}

TypeReader::Expansion TypeReader::expand(Resolver& resolver, const Value& alias) {
  const Expr* target = alias.is(ValueKind::kData) ? alias.assigned() : nullptr;
  if (target != nullptr && target->is(ExprKind::kCall))
    target = is_one_of(called_name(*target), {"NewType", "TypeAliasType"})
                 ? argument_at(arguments_of(*target), 1)
                 : nullptr;
  const Resolver::Step step(resolver, alias.binding, alias.slot);
  if (!step || target == nullptr) return {};
  TypeReader inner(resolver);
  inner.is_in_alias_ = true;
  if (alias.binding->is(BindingKind::kTypeAlias))
    inner.declare(alias.binding->definition().type_parameters, alias.site());
  Expansion expansion{unless_too_large(inner.read(alias.site(), *target))};
  if (expansion.type != nullptr && called_name(*alias.assigned()) == "NewType")
    expansion.type = make_type(TypeKind::kNew, alias.slot->path(), {expansion.type});
  for (const Variable& variable : inner.variables_) expansion.variables.emplace_back(variable.name);
  return expansion;
}

TypeReader::Expansion TypeReader::read_expansion(Slot& alias) {
  Resolver resolver;
  return expand(resolver, resolver.resolve(Site{alias.parent()}.for_types(), alias.name()).value);
}

std::vector<TypeParameter> TypeReader::variables() {
  std::vector<TypeParameter> parameters;
  for (const Variable& variable : variables_) {
    TypeParameter& parameter = parameters.emplace_back(TypeParameter{.name = std::string(variable.name)});
    std::vector<SharedType> bounds;
    const auto add_bound = [&](const Expr& bound) {
      bounds.push_back(TypeReader(resolver_).read(variable.site, bound));
    };
    if (const syntax::Parameter* declared = variable.declared) {
      parameter.variance = TypeParameter::Variance::kInferred;
      parameter.has_default = static_cast<bool>(declared->default_value);
      parameter.is_variadic = declared->kind != syntax::Parameter::Kind::kPositional;
      const Expr& bound = declared->annotation;
      std::ranges::for_each(bound.is(ExprKind::kTuple) ? bound.items : List<Expr>(&bound, bound ? 1 : 0),
                            add_bound);
    } else {
      const List<Expr> arguments = arguments_of(*variable.call);
      parameter.variance =
          flag_among(arguments, "covariant", false)        ? TypeParameter::Variance::kCovariant
          : flag_among(arguments, "contravariant", false)  ? TypeParameter::Variance::kContravariant
          : flag_among(arguments, "infer_variance", false) ? TypeParameter::Variance::kInferred
                                                           : TypeParameter::Variance::kInvariant;
      parameter.has_default = keyword_argument(arguments, "default") != nullptr;
      parameter.is_variadic = called_name(*variable.call) != "TypeVar";
      for (std::size_t i = 1; argument_at(arguments, i) != nullptr; ++i) add_bound(arguments[i]);
      const Expr* bound = keyword_argument(arguments, "bound");
      if (bound != nullptr && !is_constant(*bound, "None")) add_bound(*bound);
    }
    if (!bounds.empty()) parameter.bound = union_of(bounds);
  }
  return parameters;
}

bool has_qualifier(Resolver& resolver, const Site& site, const Expr& annotation, std::string_view word) {
  const Resolver::Step step(resolver);
  if (!step) return false;
  if (annotation.is(ExprKind::kString))
    return with_unquoted(annotation,
                         [&](const Expr& inner) { return has_qualifier(resolver, site, inner, word); });
  const Expr& head = without_subscript(annotation);
  if (!is_reference(head)) return false;
  const Value value = resolver.evaluate(site.for_types(), head);
  const std::string_view name = value.is(ValueKind::kForeign) ? value.short_name() : head.text;
  if (name == word) return true;
  const List<Expr> inside = indices_of(annotation);
  return !inside.empty() &&
         is_one_of(name, {"Annotated", "ClassVar", "Final", "NotRequired", "ReadOnly", "Required"}) &&
         has_qualifier(resolver, site, inside[0], word);
}

const Generics& generics_of(Slot& type) { return type.ask<read_generics>(); }

}  // namespace gitapi::python::names
