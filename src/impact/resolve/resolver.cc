#include "impact/resolve/resolver.h"

#include <algorithm>
#include <array>
#include <utility>

#include "gitapi/python/api/operators.h"

namespace gitapi::impact {
namespace {

using Kind = Target::Kind;

constexpr auto kItemGivers =
    std::to_array<std::string_view>({"__getitem__", "__next__", "__anext__", "__enter__", "__aenter__", "get",
                                     "pop", "popleft", "setdefault"});

Target container_member(const Target& container, std::string_view name) {
  const bool is_mapping = container.kind == Kind::kMapping;
  Targets given;
  if (std::ranges::count(kItemGivers, name) > 0) {
    given = under_own_name(container.contents(), false);
  } else if (name == "copy" || (is_mapping ? name == "values" : name == "__iter__" || name == "__aiter__")) {
    given.push_back(container);
    if (name == "values") given.back().kind = Kind::kSequence;
  } else {
    return {};
  }
  for (Target& item : given) {
    item.derive_from(container);
    item.is_certain = false;  // other code may add to a container
  }
  return holder_of(Kind::kGiver, std::move(given));
}

bool is_known(const Target& target) { return target.kind != Kind::kAnything; }

}  // namespace

std::string operator_fallback(std::string_view method) {
  if (method == "__contains__") return "__iter__";
  if (method == "__iter__") return "__getitem__";
  if (!method.starts_with("__i")) return {};
  std::string plain = "__" + std::string(method.substr(3));
  return python::operand_count(plain) == 1 ? plain : "";
}

Resolver::Resolver(const Project& project, const Api& api, Plain plain, Counterpart counterpart)
    : project_(project),
      api_(api),
      plain_(std::move(plain)),
      counterpart_(std::move(counterpart)),
      memos_(project.files().size()) {}

const Targets& Resolver::resolve(const ProjectFile& file, Value value) {
  static const std::array<Targets, kForeign + 1> kFixed = {Targets(), Targets(1),
                                                           Targets{{.kind = Kind::kUnrelated}}};
  if (value <= kForeign) return kFixed[value];
  Memo& memo = memos_[static_cast<std::size_t>(&file - project_.files().data())];
  if (memo.targets.empty())
    memo = {std::vector<Targets>(file.scan.terms.size()), std::vector<bool>(file.scan.terms.size())};
  if (memo.is_known[value]) return memo.targets[value];
  if (depth_ > kMostIndirections) return kFixed[kUnknown];
  memo.is_known[value] = true;
  ++depth_;
  Targets targets = evaluate(file, file.scan.terms[value]);
  --depth_;
  return memo.targets[value] = std::move(targets);
}

void Resolver::forget(const ProjectFile& file) {
  memos_[static_cast<std::size_t>(&file - project_.files().data())] = {};
}

Targets Resolver::resolve_stored(const ProjectFile& file, Value value) {
  const Term& term = file.scan.terms[value];
  Targets all;
  for (Target target : resolve(file, term.base)) {
    if (target.kind == Kind::kOwnClass) target.form = Target::Form::kItself;
    add_targets(all, attribute(std::move(target), term.name));
  }
  return all;
}

Targets Resolver::evaluate(const ProjectFile& file, const Term& term) {
  using enum Term::Kind;
  Targets all;
  switch (term.kind) {
    case kModule:
    case kPackage:
      return {top_module(file, term)};
    case kClass:
    case kFunction:
      return {{.kind = term.is(kClass) ? Kind::kOwnClass : Kind::kOwnFunction, .own = {&file, term.other}}};
    case kAttribute:
      for (const Target& base : resolve(file, term.base)) add_targets(all, attribute(base, term.name));
      return all;
    case kCall:
      for (const Target& base : resolve(file, term.base))
        add_targets(all, result_of(base, {&file, term.other}));
      return all;
    case kInstance:
    case kSuper:
      return instances(file, term);
    case kStarred:
      return starred(resolve(file, term.base), term.name, resolve(file, term.other));
    case kOptional:
      all = resolve(file, term.base);
      for (Target& target : all) target.is_optional = true;
      return all;
    case kSequence:
    case kMapping:
      return {holder_of(term.is(kSequence) ? Kind::kSequence : Kind::kMapping, resolve(file, term.base))};
    case kItem:
    case kType:
      return {holder_of(term.is(kItem) ? Kind::kItem : Kind::kType, resolve(file, term.base))};
    case kEither:
      all = resolve(file, term.base);
      add_targets(all, resolve(file, term.other));
      return all;
    default:
      return {{.kind = Kind::kUnrelated, .text = term.name}};
  }
}

Target Resolver::top_module(const ProjectFile& file, const Term& term) const {
  if (term.from_library) {
    const auto chosen = plain_.find(term.name);
    const Symbol* root = chosen != plain_.end() ? chosen->second->find(term.name) : nullptr;
    if (root == nullptr) return {.kind = Kind::kLibrary, .goes_further = true, .missing = term.name};
    return {.kind = Kind::kLibrary, .symbols = root->surface, .steps = {{root, 0}}};
  }
  std::string_view folder = file.source.path.native();
  for (Value up = 0; up < term.other; ++up) folder = parent_of(folder, '/');
  const OwnModule* module =
      term.name.empty() ? project_.module_at(folder) : project_.top_module(term.name, file);
  return {.kind = module != nullptr ? Kind::kOwnModule : Kind::kOtherModule, .module = module};
}

Targets Resolver::instances(const ProjectFile& file, const Term& term) {
  std::vector<Targets> arguments;
  for (const Value argument : file.scan.terms.arguments(term.other).values)
    arguments.push_back(resolve(file, argument));
  Targets all;
  for (Target type : resolve(file, term.base)) {
    if (type.kind == Kind::kType) {
      add_targets(all, under_own_name(type.contents(), type.crosses_files));
    } else if (type.ends_in_library() && type.last()->member().form == python::Member::Form::kTypeAlias) {
      add_targets(all, given_by(type, nullptr));
    } else if (type.is_class() && type.form == Target::Form::kItself) {
      type.deepen();
      type.form = term.is(Term::Kind::kSuper) ? Target::Form::kSuper : Target::Form::kInstance;
      if (!arguments.empty()) type.arguments = std::make_shared<const std::vector<Targets>>(arguments);
      add_targets(all, {std::move(type)});
    } else {
      add_targets(all, {{.kind = type.kind == Kind::kUnrelated && !type.text.empty() ? Kind::kUnrelated
                                                                                     : Kind::kAnything}});
    }
  }
  return all;
}

Targets Resolver::starred(const Targets& modules, std::string_view name, const Targets& otherwise) {
  if (name.starts_with('_') || modules.empty()) return otherwise;
  Targets members = attribute(modules.front(), name);
  if (modules.front().kind != Kind::kLibrary)
    return std::ranges::any_of(members, is_known) ? members : otherwise;
  // A module without __all__ also brings what it does not advertise.
  const bool is_unbound =
      otherwise.size() == 1 && otherwise[0].kind == Kind::kUnrelated && otherwise[0].text == name;
  if (!members.front().ends_in_library() || (members.front().last()->is_unlisted() && !is_unbound))
    return otherwise;
  members.front().is_starred = true;
  return members;
}

Targets Resolver::attribute(Target target, std::string_view name) {
  Targets members;
  if (target.holds_value()) {
    for (Target& value : given_by(target, nullptr)) add_targets(members, attribute(std::move(value), name));
    return members;
  }
  target.deepen();
  if (target.is_class() && target.form == Target::Form::kItself && name == "__getitem__")
    return {holder_of(Kind::kGiver, {std::move(target)})};  // as in Box[int]
  switch (target.kind) {
    case Kind::kLibrary:
      members.push_back(target.goes_further ? std::move(target) : library_member(std::move(target), name));
      return members;
    case Kind::kOwnModule:
      return under_own_name(module_member(*target.module, name), true);
    case Kind::kOwnClass:
      target.lookups.push_back({target.own, nullptr, name, target.form == Target::Form::kSuper});
      members = class_member(target, name);
      for (Target& member : members) member.derive_from(target);
      return members;
    case Kind::kSequence:
    case Kind::kMapping:
      return {container_member(target, name)};
    case Kind::kAnything:
      if (project_.vocabulary().changed.contains(name)) return {{.missing_depth = 0, .missing = name}};
      return Targets(1);
    default:
      return {{.kind = target.kind == Kind::kUnrelated ? Kind::kUnrelated : Kind::kAnything}};
  }
}

Target Resolver::library_member(Target target, std::string_view name) const {
  const Symbol* other_class = std::exchange(target.alternative, nullptr);
  if (other_class != nullptr && target.last()->find(name) == nullptr && other_class->find(name) != nullptr)
    target.steps.back().symbol = other_class;
  const Symbol& owner = target.last()->record();
  const Symbol* member = owner.find(name);
  if (last_part(owner.name) == "compat" && (member == nullptr || !member->space)) {
    const std::string_view root = parent_of(owner.name);
    const Symbols* chosen = api_.compatible(root, name);
    if (chosen != nullptr || (root == kTensorFlow && (name == "v1" || name == "v2"))) {
      target.chosen_root = name;
      target.symbols = chosen;
      target.steps.clear();
      target.goes_further = chosen == nullptr;
      target.text = root;
      if (chosen != nullptr) target.steps.push_back({chosen->find(root), 0, false});
      return target;
    }
  }
  if (target.form == Target::Form::kInstance && target.own.file == nullptr)
    target.lookups.push_back({.library_class = &owner, .name = name});
  for (std::string other = operator_fallback(name); member == nullptr && !other.empty();
       other = operator_fallback(other))
    member = other == "__getitem__" ? nullptr : owner.find(other);
  if (member != nullptr) {
    target.steps.push_back({member, 0});
    target.is_bound = std::exchange(target.form, Target::Form::kItself) != Target::Form::kItself;
  } else {
    target.missing = name;
    target.missing_depth = 0;
    target.goes_further = true;
  }
  return target;
}

const Targets& Resolver::module_member(const OwnModule& module, std::string_view name) {
  const auto [entry, is_new] = members_.try_emplace({&module, name});
  Targets& members = entry->second;
  if (!is_new) return members;
  if (const OwnModule* inner = project_.module_at((module.first + '/').append(name)))
    members = {{.kind = Kind::kOwnModule, .module = inner}};
  const ProjectFile* file = module.second;
  if (file == nullptr) return members;
  Targets bound;
  if (const auto found = file->scan.exports.find(name); found != file->scan.exports.end()) {
    bound = resolve(*file, found->second);
  } else if (members.empty()) {
    for (const Value star : file->scan.stars) bound = starred(resolve(*file, star), name, bound);
  }
  if (std::ranges::any_of(bound, is_known)) members = std::move(bound);
  return members;
}

Target Resolver::callee(const Target& target) {
  if (!target.is_class()) return target;
  const auto member = [&](std::string_view name) {
    Target instance = target;
    instance.form = Target::Form::kInstance;
    Target found = attribute(std::move(instance), name).front();
    if (found.ends_in_library()) found.steps.back().depth = Step::kElsewhere;
    return found;
  };
  if (target.form != Target::Form::kItself) return member("__call__");
  Target constructor = member("__init__");
  if (constructor.kind != Kind::kLibrary || constructor.ends_in_library()) return constructor;
  Target allocator = member("__new__");
  if (allocator.ends_in_library()) return allocator;
  // A message has no constructor on record, and a class with no file of its own carries its signature.
  constructor.goes_further = false;
  constructor.missing = {};
  return constructor;
}

}  // namespace gitapi::impact
