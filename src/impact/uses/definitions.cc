// Imports, functions and classes.
#include <algorithm>
#include <initializer_list>

#include "gitapi/python/names/standard_modules.h"
#include "impact/uses/walker.h"

namespace gitapi::impact {
namespace {

std::string_view decorator_name(const Expr& decorator) {
  return last_name(decorator.is(Expr::Kind::kCall) ? decorator[0] : decorator);
}

bool has_decorator(const syntax::Definition& definition, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(definition.decorators, [&](const Expr& decorator) {
    return is_one_of(decorator_name(decorator), names);
  });
}

bool is_collector(const syntax::Parameter& parameter) {
  return parameter.kind == syntax::Parameter::Kind::kVarargs ||
         parameter.kind == syntax::Parameter::Kind::kKwargs;
}

}  // namespace

Value Walker::module_named(std::string_view dotted, int level) {
  if (level > 0) return attributes(make(Term::Kind::kPackage, kNothing, static_cast<Value>(level)), dotted);
  const std::string_view head = dotted.substr(0, dotted.find('.'));
  const bool is_library = vocabulary_.roots.contains(head);
  // What these hold is never the library's. Any other module may pass its objects on.
  const bool is_standard =
      is_one_of(head, {"__future__", "typing_extensions"}) || python::names::is_standard_module(head);
  if (is_standard && !is_library && !vocabulary_.own.contains(head)) return kForeign;
  const Value top = terms_.make({.kind = Term::Kind::kModule, .from_library = is_library, .name = head});
  return attributes(top, dotted.substr(std::min(head.size() + 1, dotted.size())));
}

void Walker::on_import(const Stmt& stmt) {
  const bool is_from = stmt.is(Stmt::Kind::kImportFrom);
  const bool is_optional = Guards::handles_import(context_) || guards_.is_decided_by_version(context_);
  for (const syntax::Alias& alias : stmt.aliases) {
    has_lazy_annotations_ |= stmt.text == "__future__" && alias.name == "annotations";
    const bool is_star = alias.name == "*";
    const Value module = module_named(is_from ? stmt.text : alias.name, stmt.level);
    const Value loaded = is_from && !is_star ? attribute(module, alias.name) : module;
    const std::string_view name = !alias.as.empty() ? alias.as : alias.name.substr(0, alias.name.find('.'));
    Value bound = is_from || !alias.as.empty() ? loaded : module_named(name, 0);
    if (loaded > kForeign) {
      record({.value = loaded, .line = alias.line, .written = terms_[loaded].height, .role = Role::kImported},
             {.import = &stmt, .alias = &alias});
    }
    if (terms_[loaded].from_library) {
      scope_->imports.push_back({&stmt, block_end_, name, terms_.dotted(bound), terms_.dotted(loaded)});
      scan_.loaded.insert(scope_->imports.back().module);
      guards_.note_import(name);
    }
    if (is_optional && bound == loaded && bound > kForeign) bound = make(Term::Kind::kOptional, bound);
    if (!is_star) bind(name, bound);
    if (is_star && bound > kForeign) import_all(bound);
  }
}

// Which names it brings is asked only where one is used.
void Walker::import_all(Value from) {
  scan_.stars.push_back(from);
  for (std::size_t at = 0; at < scope_->variables.size(); ++at) {
    const std::string_view name = scope_->variables[at].name;
    scope_->value(at) = make(Term::Kind::kStarred, from, scope_->value(at), name);
  }
}

void Walker::decorate(syntax::List<Expr> decorators) {
  for (const Expr& decorator : decorators)
    record(decorator, path_of(decorator), Role::kCalled, make(Term::Kind::kArgument, kNothing, kUnknown));
}

Value Walker::define(const Stmt& stmt) {
  const auto [entry, is_new] = definitions_.try_emplace(&stmt);
  if (!is_new) return entry->second;
  const bool is_class = stmt.is(Stmt::Kind::kClass);
  const auto number = static_cast<Value>(is_class ? scan_.classes.size() : scan_.functions.size());
  is_class ? scan_.classes.resize(number + 1) : scan_.functions.resize(number + 1);
  return entry->second = make(is_class ? Term::Kind::kClass : Term::Kind::kFunction, kNothing, number);
}

Values Walker::parameter_values(syntax::List<syntax::Parameter> parameters) {
  Values values;
  values.reserve(parameters.size());
  for (const syntax::Parameter& parameter : parameters) {
    Value value = parameter.annotation ? annotation(parameter.annotation) : kUnknown;
    if (is_collector(parameter))
      value = make(
          parameter.kind == syntax::Parameter::Kind::kVarargs ? Term::Kind::kSequence : Term::Kind::kMapping,
          value);
    const Value fallback = value_of(parameter.default_value, Role::kRead);
    values.push_back(fallback > kForeign ? terms_.join(fallback, value) : value);
  }
  return values;
}

void Walker::on_function(const Stmt& stmt) {
  const syntax::Definition& function = *stmt.definition;
  decorate(function.decorators);
  bind_type_parameters(function);
  Values parameters = parameter_values(function.parameters);
  const Value defined = define(stmt);
  const Value result = annotation(function.returns);
  const auto is_wrapper = [](const Expr& decorator) {
    return !is_one_of(decorator_name(decorator),
                      {"property", "staticmethod", "classmethod", "cached_property"});
  };
  const auto makes_property = [](const Expr& decorator) {
    return decorator_name(decorator).ends_with("property");
  };
  scan_.functions[terms_[defined].other] = {result, std::ranges::any_of(function.decorators, makes_property),
                                            std::ranges::any_of(function.decorators, is_wrapper)};
  if (scope_->kind == Scope::Kind::kClass) note_method(stmt, parameters);
  defer({.function = &stmt, .parameters = std::move(parameters), .defined = defined});
  if (!has_decorator(function, {"setter", "deleter"})) bind(function.name, defined);
}

void Walker::note_method(const Stmt& stmt, Values& parameters) {
  const syntax::Definition& method = *stmt.definition;
  if (!parameters.empty() && !is_collector(method.parameters[0]) &&
      !has_decorator(method, {"staticmethod"})) {
    const bool takes_class = has_decorator(method, {"classmethod"}) || method.name == "__new__" ||
                             method.name == "__init_subclass__" || method.name == "__class_getitem__";
    parameters[0] = takes_class ? scope_->defined : instance_of(scope_->defined);
  }
  Value taken = kNothing;
  for (const syntax::Parameter& parameter : method.parameters) {
    if (parameter.kind == syntax::Parameter::Kind::kPositionalOnly) continue;
    const char* stars = parameter.kind == syntax::Parameter::Kind::kVarargs ? "*" : "**";
    taken = make(Term::Kind::kArgument, taken, kNothing, is_collector(parameter) ? stars : parameter.name);
  }
  const Value overridden = attribute(make(Term::Kind::kSuper, scope_->defined), method.name);
  record({.value = overridden, .arguments = taken, .line = stmt.line, .written = 1, .role = Role::kOverride},
         {});
}

void Walker::on_class(const Stmt& stmt) {
  const syntax::Definition& definition = *stmt.definition;
  decorate(definition.decorators);
  bind_type_parameters(definition);
  const Value defined = define(stmt);
  Values bases;
  for (const Expr& base : definition.bases) {
    const bool is_generic = base.is(Expr::Kind::kSubscript);
    if (is_generic) value_of(base, Role::kRead);
    const Expr& named = is_generic ? base[0] : base;
    const Value value = is_generic && last_name(named).empty() ? kUnknown : value_of(named, Role::kBase);
    const bool adds_nothing =
        last_name(named) == "object" ||
        (value == kForeign && (last_name(named) == "Generic" || last_name(named) == "ABC"));
    if (!base.is(Expr::Kind::kKeyword) && !adds_nothing)
      bases.push_back(is_generic && value > kForeign ? promised(base) : instance_of(value));
  }
  Scope* const outer = scope_;
  Scope& body = enter(Scope::Kind::kClass, &stmt, outer);
  body.defined = defined;
  block(definition.body);
  scope_ = outer;
  ScannedClass& made = scan_.classes[terms_[defined].other];
  made.bases = std::move(bases);
  for (std::size_t at = 0; at < body.variables.size(); ++at) {
    if (!body.variables[at].is_hidden) made.members[terms_.keep(body.variables[at].name)] = body.value(at);
  }
  if (has_decorator(definition, {"dataclass", "define", "frozen", "mutable", "attrs", "s"}))
    made.members["__init__"] = kUnknown;
  line_ = stmt.line;
  bind(definition.name, defined);
}

void Walker::defer(Deferred function) {
  function.parent = scope_;
  function.context = within({Context::Kind::kFunction, context_});
  deferred_.push_back(std::move(function));
}

void Walker::walk_function(const Deferred& function, std::vector<std::string_view> locals) {
  const syntax::Definition* definition =
      function.function != nullptr ? function.function->definition : nullptr;
  const std::size_t uses = sites_.size();
  const std::size_t functions = deferred_.size();
  line_ = definition != nullptr ? function.function->line : function.lambda->line;
  context_ = function.context;
  returned_ = yielded_ = kNothing;
  Scope& scope =
      enter(Scope::Kind::kFunction,
            definition != nullptr ? static_cast<const void*>(definition) : function.lambda, function.parent);
  scope.defined = function.defined;
  for (const std::string_view name : locals) scope.add(name);
  const syntax::List<syntax::Parameter> parameters =
      definition != nullptr ? definition->parameters : function.lambda->parameters;
  for (std::size_t at = 0; at < parameters.size(); ++at) bind(parameters[at].name, function.parameters[at]);
  if (definition != nullptr) {
    block(definition->body);
  } else {
    value_of((*function.lambda)[0]);
  }
  // A name that a function binds anywhere is local from its first line.
  const std::size_t known = locals.size();
  for (const std::string_view name : scope.borrowed) {
    const std::size_t number = scope.number_of(name);
    if (number != Scope::kAbsent && scope.variables[number].declared == nullptr) locals.push_back(name);
  }
  if (locals.size() > known) {
    forget_uses_from(uses);
    deferred_.resize(functions);
    return walk_function(function, std::move(locals));
  }
  if (definition == nullptr) return;
  Value& result = scan_.functions[terms_[function.defined].other].result;
  if (result <= kUnknown) result = definition->yields ? make(Term::Kind::kSequence, yielded_) : returned_;
}

}  // namespace gitapi::impact
