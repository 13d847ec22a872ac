// What a call returns, and what an attribute of the library holds.
#include <algorithm>

#include "gitapi/python/api/builtins.h"
#include "impact/resolve/arguments.h"
#include "impact/resolve/resolver.h"
#include "impact/uses/containers.h"

namespace gitapi::impact {
namespace {

using python::Type;

bool tells_something(const Targets& targets) {
  return std::ranges::any_of(targets, [](const Target& one) { return one.kind != Target::Kind::kAnything; });
}

bool is_entering(std::string_view method) { return method == "__enter__" || method == "__aenter__"; }

// The instance through which a member was reached, or one of the class that it was reached on.
Target receiver_of(const Target& member) {
  Target receiver = member;
  receiver.form = Target::Form::kInstance;
  receiver.is_bound = receiver.goes_further = false;
  receiver.missing = {};
  receiver.missing_depth = Step::kElsewhere;
  if (!member.goes_further) receiver.steps.pop_back();
  if (member.own.file == nullptr) return receiver;
  Target own{.kind = Target::Kind::kOwnClass, .form = Target::Form::kInstance, .own = member.own};
  own.derive_from(member);
  return own;
}

// Calls `visit` with each argument's value and the type of the parameter that takes it.
template <typename Visit>
bool each_typed_argument(const Arguments& arguments, const SpelledSignature& signature,
                         const python::Annotations& types, const Visit& visit) {
  const std::optional<std::vector<int>> takers =
      binds(arguments, signature) ? bind_some(arguments, signature) : std::nullopt;
  for (std::size_t at = 0; takers && at < takers->size(); ++at) {
    const int taker = (*takers)[at];
    const auto type =
        types.params.find(taker >= 0 ? signature.params()[static_cast<std::size_t>(taker)].name : "");
    if (type != types.params.end() && type->second != nullptr) visit(arguments.values[at], *type->second);
  }
  return takers.has_value();
}

Targets held_by(Holding::Kind kind, Targets held) {
  using enum Holding::Kind;
  if (kind == kItems) return {holder_of(Target::Kind::kSequence, std::move(held))};
  if (kind == kValues) return {holder_of(Target::Kind::kMapping, std::move(held))};
  if (kind == kResult) return {holder_of(Target::Kind::kGiver, std::move(held))};
  for (Target& one : held) one.form = kind == kClass ? Target::Form::kItself : one.form;
  return held;
}

const Symbol* only_class(const Targets& targets) {
  const auto is_instance = [](const Target& one) { return one.ends_in_library() && one.source != nullptr; };
  return targets.size() == 1 && is_instance(targets[0]) ? targets[0].last() : nullptr;
}

// Whether the first may only pass its attributes on to the second.
bool is_proxy_for(const Symbol& type, const Symbol* other) {
  return other != nullptr && other != &type && type.find("__getattr__") != nullptr &&
         other->find("__getattr__") == nullptr;
}

}  // namespace

Targets Resolver::result_of(Target target, const Call& call) {
  Targets all;
  if (target.kind == Target::Kind::kGiver) return target.contents();
  if (target.kind == Target::Kind::kOwnFunction) return own_result(target.own, target);
  if (target.is_class() && target.form == Target::Form::kItself) {
    target.deepen();
    target.form = Target::Form::kInstance;
    all.push_back(std::move(target));
  } else if (target.is_class() || (target.holds_value() && target.last()->signature.empty())) {
    for (Target& method : attribute(std::move(target), "__call__")) {
      const bool is_function = method.kind == Target::Kind::kOwnFunction ||
                               (method.ends_in_library() && method.last()->subject == Subject::kMethod);
      add_targets(all, is_function ? result_of(std::move(method), call) : Targets(1));
    }
  } else if (target.ends_in_library()) {
    all = given_by(target, &call);
    // Most context managers give themselves.
    if (!tells_something(all) && is_entering(last_part(target.last()->name))) all = {receiver_of(target)};
  } else {
    all.push_back(target.missing_depth == 0 && is_entering(target.missing) &&
                          target.form == Target::Form::kInstance
                      ? receiver_of(target)
                      : Target());
  }
  return all;
}

Targets Resolver::own_result(const Own& function, const Target& origin) {
  Targets results = under_own_name(resolve(*function.file, function.as_function().result), false);
  for (Target& result : results) {
    result.derive_from(origin);
    result.is_certain &= !function.as_function().is_wrapped;
  }
  return results;
}

// `call` is null for an attribute.
Targets Resolver::given_by(const Target& origin, const Call* call) {
  const Symbol& source = *origin.last();
  Targets given = declared_by(origin, source, call);
  const Symbol* now = counterpart_ ? counterpart_(source) : nullptr;
  if (now != nullptr && now->placed != nullptr && (!tells_something(given) || only_class(given) != nullptr)) {
    Targets newer = declared_by(origin, *now, call);
    if (only_class(given) == nullptr || is_proxy_for(*only_class(given), only_class(newer))) {
      // The new version often has the annotations that the old one lacks.
      given = std::move(newer);
      for (Target& one : given) one.is_certain = false;
    } else if (!given[0].is_certain && only_class(newer) != nullptr && newer[0].is_certain) {
      // One `return` of many may be all that could be followed.
      newer[0].alternative = given[0].last();
      newer[0].is_certain = false;
      given = std::move(newer);
    } else if (newer.size() == 1) {
      given[0].successor = newer[0].successor;
      given[0].is_certain &= newer[0].is_certain;
    }
  }
  for (Target& one : given) one.derive_from(origin);
  return given.empty() ? Targets(1) : given;
}

Targets Resolver::declared_by(const Target& origin, const Symbol& source, const Call* call) {
  const python::Typing& typing = source.member().typing();
  TypeScope scope{origin, source};
  Targets all;
  std::optional<Arguments> arguments;
  if (call != nullptr && (!typing.overloads.empty() || !typing.call.type_parameters.empty()))
    arguments = arguments_for(origin, call->file->scan.terms.arguments(call->arguments));
  std::vector<python::SharedType> results;
  const auto add_result = [&](const Signature& signature, const python::Annotations& types) {
    bool fits = true;
    scope.variables.clear();
    const auto take = [&](Value value, const Type& type) {
      const Term& term = call->file->scan.terms[value];
      fits &= !term.is(Term::Kind::kLiteral) || is_of_type(term.name, type).value_or(true);
      if (!types.type_parameters.empty()) bind_variables(type, resolve(*call->file, value), scope);
    };
    if (arguments) fits &= each_typed_argument(*arguments, spelled_like(source, signature), types, take);
    const auto is_same = [&](const python::SharedType& other) {
      return python::is_equal(other, types.result);
    };
    if (!fits || types.result == nullptr || std::ranges::any_of(results, is_same)) return;
    results.push_back(types.result);
    for (const python::TypeParameter& parameter : types.type_parameters) {
      if (parameter.bound != nullptr && !tells_something(scope.variables[parameter.name]))
        scope.variables[parameter.name] = of_type(*parameter.bound, scope);
    }
    add_targets(all, of_type(*types.result, scope));
  };
  if (call != nullptr) {
    for (const python::Overload& overload : typing.overloads)
      add_result(overload.signature, overload.annotations);
    if (results.empty() && source.member().signature) add_result(*source.member().signature, typing.call);
    for (Target& one : all) one.is_doubtful |= results.size() > 1;
  } else if (typing.value != nullptr) {
    all = of_type(*typing.value, scope);
  }
  if (tells_something(all)) return all;
  if (typing.inferred != nullptr) {
    all = of_type(*typing.inferred, scope);
    for (Target& one : all) one.is_certain = false;
  } else if (call == nullptr && source.member().form == python::Member::Form::kEnumMember &&
             source.is_member()) {
    all = {receiver_of(origin)};
  } else if (call == nullptr && source.member().form == python::Member::Form::kValue &&
             !source.member().type.empty()) {
    all = of_type({.kind = Type::Kind::kClass, .name = source.member().type}, scope);
  }
  return all;
}

// From an argument for a parameter of type T, type[T] or a container of T.
void Resolver::bind_variables(const Type& type, const Targets& given, TypeScope& scope) {
  if (type.kind == Type::Kind::kVariable) {
    Targets values = under_own_name(given, false);
    for (Target& value : values) value.is_certain = false;
    return add_targets(scope.variables[type.name], std::move(values));
  }
  if (type.kind == Type::Kind::kUnion) {
    for (const python::SharedType& member : type.arguments) {
      if (member->kind != Type::Kind::kVariable || type.arguments.size() == 2)
        bind_variables(*member, given, scope);
    }
  }
  if (type.kind != Type::Kind::kClass || type.arguments.empty()) return;
  for (const Target& one : given) {
    if (type.name == "type" && one.is_class() && one.form == Target::Form::kItself) {
      bind_variables(*type.arguments[0], result_of(one, {}), scope);
    } else if (one.kind == Target::Kind::kSequence || (one.is_class() && one.arguments != nullptr)) {
      bind_variables(*type.arguments[0], one.contents(), scope);
    }
  }
}

Targets Resolver::of_type(const Type& type, const TypeScope& scope) {
  Targets all;
  if (type.kind == Type::Kind::kNone || type.kind == Type::Kind::kNever) return all;
  if (type.kind == Type::Kind::kVariable) return of_variable(type, scope);
  if (type.kind == Type::Kind::kUnion || type.kind == Type::Kind::kNew) {
    for (const python::SharedType& member : type.arguments) add_targets(all, of_type(*member, scope));
    return all;
  }
  if (type.kind != Type::Kind::kClass)
    return {{.kind = type.kind == Type::Kind::kLiteral ? Target::Kind::kUnrelated : Target::Kind::kAnything}};
  if (Target instance = instance_named(type.name, scope);
      instance.ends_in_library() || instance.successor != nullptr) {
    std::vector<Targets> arguments;
    arguments.reserve(type.arguments.size());
    for (const python::SharedType& argument : type.arguments) arguments.push_back(of_type(*argument, scope));
    if (!arguments.empty())
      instance.arguments = std::make_shared<const std::vector<Targets>>(std::move(arguments));
    return {std::move(instance)};
  }
  if (const Holding holding = holding_of(type); holding.held != nullptr)
    return held_by(holding.kind, of_type(*holding.held, scope));
  const std::string_view name = last_part(type.name);
  const bool is_plain = parent_of(type.name).empty() && name != "object" && python::is_builtin(name);
  return {{.kind = is_plain ? Target::Kind::kUnrelated : Target::Kind::kAnything}};
}

Targets Resolver::of_variable(const Type& type, const TypeScope& scope) {
  if (const auto bound = scope.variables.find(type.name);
      bound != scope.variables.end() && !bound->second.empty())
    return bound->second;
  const Target& origin = scope.origin;
  if (!scope.source.is_member() || origin.steps.size() < 2) return Targets(1);
  if (type.name == "Self") return under_own_name({receiver_of(origin)}, false);
  const python::Traits& traits = scope.source.owner->space->traits();
  const auto own = std::ranges::find(traits.type_parameters, type.name, &python::TypeParameter::name);
  if (own != traits.type_parameters.end()) {
    const auto at = static_cast<std::size_t>(own - traits.type_parameters.begin());
    if (origin.arguments != nullptr && at < origin.arguments->size())
      return under_own_name((*origin.arguments)[at], false);
    return own->bound != nullptr && own->bound->kind == Type::Kind::kClass && own->bound->arguments.empty()
               ? of_type(*own->bound, scope)
               : Targets(1);
  }
  // An inherited member is written in the parameters of its base, as in `class Boxes(Page[Box])`.
  for (const python::SharedType& base : traits.generic_bases) {
    const Symbol* generic = scope.source.surface->find_class(base->name);
    if (generic == nullptr || !generic->space || depth_ > kMostIndirections) continue;
    const std::vector<python::TypeParameter>& parameters = generic->space->traits().type_parameters;
    const auto at = static_cast<std::size_t>(
        std::ranges::find(parameters, type.name, &python::TypeParameter::name) - parameters.begin());
    if (at >= std::min(parameters.size(), base->arguments.size())) continue;
    ++depth_;
    Targets given = of_type(*base->arguments[at], scope);
    --depth_;
    return given;
  }
  return Targets(1);
}

// A class that the new version names is taken for the old one of that implementation, or of that public name.
Target Resolver::instance_named(std::string_view implementation, const TypeScope& scope) const {
  const Symbol& origin = *scope.origin.last();
  const bool is_new = &scope.source != &origin;
  const Symbol* named = is_new ? scope.source.surface->find_class(implementation) : nullptr;
  const Symbol* found = origin.surface->find_class(implementation);
  if (found == nullptr && named != nullptr) {
    for (const Symbol* name : named->surface->names_of(*named))
      found = found != nullptr ? found : origin.surface->find(name->name);
  }
  const auto other = plain_.find(implementation.substr(0, implementation.find('.')));
  if (found == nullptr && other != plain_.end() && other->second->find(origin.name) == nullptr)
    found = other->second->find_class(implementation);
  if (found == nullptr || found->subject != Subject::kClass) return {.successor = named};
  return {.kind = Target::Kind::kLibrary,
          .form = Target::Form::kInstance,
          .symbols = found->surface,
          .steps = {{found, Step::kElsewhere, false}},
          .chosen_root = scope.origin.chosen_root,
          .source = &origin,
          .successor = named};
}

}  // namespace gitapi::impact
