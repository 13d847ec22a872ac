#include "impact/uses/walker.h"

#include <algorithm>
#include <utility>

namespace gitapi::impact {

Walker::Walker(std::string_view text, Block body, const Vocabulary& vocabulary)
    : vocabulary_(vocabulary), scan_{.terms = Terms(text)}, guards_(vocabulary.roots) {
  run(body);
  // What a function assigns to an outer name may be read by code that was walked before it.
  if (!shared_.empty()) run(body);
  for (std::size_t at = 0; at < sites_.size(); ++at)
    scan_.uses[at].guard = guards_.guard_of(scan_.uses[at], sites_[at].context, terms_);
}

void Walker::run(Block body) {
  forget_uses_from(0);
  scopes_.clear();
  deferred_.clear();
  scan_.stars.clear();
  std::ranges::fill(scan_.classes, ScannedClass());
  context_ = nullptr;
  enter(Scope::Kind::kModule, nullptr, nullptr);
  block(body);
  // NOLINTNEXTLINE(modernize-loop-convert): it grows
  for (std::size_t at = 0; at < deferred_.size(); ++at) walk_function(deferred_[at], {});
}

Scan Walker::take_scan() {
  for (std::size_t at = 0; at < module().variables.size(); ++at) {
    const std::string_view name = module().variables[at].name;
    const auto assigned = shared_.find({nullptr, name});
    scan_.exports[terms_.keep(name)] =
        terms_.join(module().value(at), assigned != shared_.end() ? assigned->second : kNothing);
  }
  terms_.finish();
  scan_.uses.shrink_to_fit();
  return std::move(scan_);
}

bool Walker::is_assigned_by_function(const Scope& scope, std::string_view name) const {
  return shared_.contains({scope.node, name});
}

NameSet Walker::names() const {
  NameSet names;
  for (const std::string_view name : unbound_) names.emplace(name);
  for (const Scope& scope : scopes_) {
    for (const Variable& variable : scope.variables) names.emplace(variable.name);
  }
  return names;
}

Scope& Walker::enter(Scope::Kind kind, const void* node, Scope* parent) {
  Scope& scope = scopes_.emplace_back();
  scope.kind = kind;
  scope.parent = parent;
  scope.node = node;
  scope.line = line_;
  return *(scope_ = &scope);
}

Context* Walker::within(Context context) { return &contexts_.emplace_back(std::move(context)); }

void Walker::record(const Expr& node, Path path, Role role, Value arguments, const Expr* call) {
  const Term::Kind kind = terms_[path.value].kind;
  if (path.value == kUnknown || is_foreign(path.value)) return;
  // Reading a variable shows nothing new, unless it is another name for what a module or class holds.
  const bool may_be_alias = kind == Term::Kind::kAttribute || kind == Term::Kind::kModule ||
                            kind == Term::Kind::kStarred || kind == Term::Kind::kOptional ||
                            kind == Term::Kind::kEither;
  if (!may_be_alias && (role == Role::kRead || role == Role::kPassed || role == Role::kSubscripted)) return;
  const Expr* head = &node;
  Value first = path.value;
  for (; head->is(Expr::Kind::kAttribute); head = &(*head)[0]) first = terms_[first].base;
  const bool is_own_spelling = terms_[first].is(Term::Kind::kStarred) && terms_[first].name == head->text;
  record({.value = path.value,
          .arguments = arguments,
          .line = node.line,
          .written = static_cast<std::uint16_t>(path.written),
          .role = role,
          .is_own_spelling = is_own_spelling},
         {.node = &node, .call = call});
}

void Walker::record(ScannedUse use, Site site) {
  site.scope = scope_;
  site.context = context_;
  scan_.uses.push_back(use);
  sites_.push_back(site);
}

void Walker::forget_uses_from(std::size_t first) {
  scan_.uses.resize(first);
  sites_.resize(first);
}

bool Walker::uses_library_from(std::size_t first) const {
  return std::any_of(scan_.uses.begin() + static_cast<std::ptrdiff_t>(first), scan_.uses.end(),
                     [&](const ScannedUse& use) { return terms_[use.value].from_library; });
}

void Walker::bind(std::string_view name, Value value) {
  scope_->bind(name, value, line_);
  const Scope* declared = scope_->variables[scope_->number_of(name)].declared;
  if (declared == nullptr || value == kNothing) return;
  Value& assigned = shared_[{declared->node, name}];
  assigned = terms_.join(assigned, value);
}

Value Walker::look_up(std::string_view name) {
  const auto [owner, number] = scope_->owner_of(name);
  Scope* inner = scope_;
  bool runs_later = false;
  for (Scope* scope = scope_; scope != owner && scope != nullptr; scope = scope->parent) {
    inner = scope;
    if (scope->kind != Scope::Kind::kFunction || std::exchange(runs_later, true)) continue;
    scope->borrowed.push_back(name);
  }
  Value value = kNothing;
  if (owner != nullptr) {
    value = runs_later ? owner->when_called(number, *inner, terms_) : owner->value(number);
    owner->variables[number].read_at = clock_;
    if (!runs_later && (terms_[value].is(Term::Kind::kClass) || terms_[value].is(Term::Kind::kFunction)))
      owner->mentions.push_back({number, line_, value});
  }
  if (const auto assigned = shared_.find({owner != nullptr ? owner->node : nullptr, name});
      assigned != shared_.end())
    return terms_.join(value, assigned->second);
  if (owner != nullptr) return value;
  unbound_.push_back(name);
  value = make(Term::Kind::kBuiltin, kNothing, kNothing, name);
  for (const Value star : scan_.stars) value = make(Term::Kind::kStarred, star, value, name);
  return value;
}

Value Walker::make(Term::Kind kind, Value base, Value other, std::string_view name) {
  return terms_.make({.kind = kind, .base = base, .other = other, .name = name});
}

bool Walker::is_foreign(Value value) const {
  return value == kForeign || value == kNothing || terms_[value].is(Term::Kind::kLiteral) ||
         terms_[value].is(Term::Kind::kBuiltin);
}

Value Walker::attribute(Value base, std::string_view name) {
  // A name that is bound to nothing here may be given a value in a way that the walk does not see.
  if (base == kNothing) base = kUnknown;
  if (is_foreign(base)) return kForeign;
  if (base == kUnknown && !vocabulary_.changed.contains(name)) return kUnknown;
  return make(Term::Kind::kAttribute, base, kNothing, name);
}

Value Walker::attributes(Value base, std::string_view dotted) {
  if (dotted.empty()) return base;
  for (const std::string_view name : split(dotted, '.')) base = attribute(base, name);
  return base;
}

Value Walker::result_of(Value callee, Value arguments) {
  if (callee == kUnknown || is_foreign(callee)) return kUnknown;
  return terms_[callee].is(Term::Kind::kClass) ? instance_of(callee)
                                               : make(Term::Kind::kCall, callee, arguments);
}

Value Walker::instance_of(Value type, Value arguments) {
  const Term term = terms_[type];
  if (term.is(Term::Kind::kType)) return term.base;
  if (term.is(Term::Kind::kBuiltin) && term.name != "object") return kForeign;
  // The standard library has Any, and protocols that the library's classes may fit.
  return type == kUnknown || is_foreign(type) ? kUnknown : make(Term::Kind::kInstance, type, arguments);
}

}  // namespace gitapi::impact
