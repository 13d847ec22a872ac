#include "impact/resolve/api.h"

#include <algorithm>
#include <unordered_set>

#include "gitapi/python/api/spelling.h"

namespace gitapi::impact {
namespace {

using python::Member;
using python::Namespace;

// A package's surface also reaches the packages beside it, which are not its API.
bool offers_root(const Symbols& symbols, const std::string& root) {
  if (symbols.find(root) == nullptr) return false;
  if (symbols.name() == root || symbols.find(symbols.name()) == nullptr) return true;
  return std::ranges::any_of(symbols.api().modules(),
                             [&](const python::Held& module) { return is_within(module->path, root); });
}

}  // namespace

std::unique_lock<std::recursive_mutex> lock_library() {
  static std::recursive_mutex mutex;
  return std::unique_lock(mutex);
}

const Member& Symbol::member() const {
  static const Member kUnlistedMember;
  return placed != nullptr ? *placed->member : kUnlistedMember;
}

bool Symbol::is_unpromised() const {
  return is_unlisted() || (space && space->unlisted) || (owner != nullptr && owner->is_unpromised());
}

std::string_view Symbol::identity() const {
  const Symbol& listed = record();
  if (subject == Subject::kClass && listed.space) {
    // All the classes that one function makes have one implementation.
    const std::string_view implementation = listed.space->implementation();
    if (implementation.find("<locals>") == std::string_view::npos) return implementation;
  }
  if (placed == nullptr) return name;
  return owner->space->known.identity ? std::string_view(facts().origin) : std::string_view();
}

const Symbol& Symbol::record() const {
  const Symbol* holder = nullptr;
  if (!space && !facts().see.empty()) holder = surface->find(facts().see);
  if (space && space->unlisted && subject == Subject::kClass)
    holder = surface->find_class(space->implementation());
  // A class without a public name may have several unlisted ones.
  return holder != nullptr && !(space && holder->is_unlisted()) ? *holder : *this;
}

const Symbol* Symbol::find(std::string_view member_name) const {
  return surface->find((record().name + '.').append(member_name));
}

python::Location Symbol::location() const {
  const auto lock = lock_library();
  return placed != nullptr ? surface->api().locate(owner->space, placed)
                           : surface->api().locate(space, nullptr);
}

Symbols::Symbols(std::string name, std::shared_ptr<python::PythonApi> api)
    : name_(std::move(name)), api_(std::move(api)) {}

std::optional<Symbol> Symbols::read(std::string_view dotted) const {
  Symbol symbol{.name = std::string(dotted), .surface = this, .owner = find(parent_of(dotted))};
  if (symbol.owner != nullptr && symbol.owner->space)
    symbol.placed = symbol.owner->space->find_reachable(last_part(dotted));
  const Member& member = symbol.member();
  if (member.nested != nullptr) {
    symbol.space = {member.nested.get(), symbol.owner->space.key};
  } else if (!symbol.is_member() || member.kind == Member::Kind::kClass || symbol.placed == nullptr) {
    symbol.space = api_->find(dotted);
    const bool is_expected = symbol.owner == nullptr || member.kind == Member::Kind::kModule ||
                             member.kind == Member::Kind::kClass;
    if (!symbol.space && is_expected && member.facts().see.empty()) symbol.space = api_->search(dotted);
  }
  if (symbol.placed == nullptr && !symbol.space) return std::nullopt;
  // Where a function hides a module of its name, code that ends in that name means the function.
  if (symbol.space && !(member.kind == Member::Kind::kCallable && symbol.owner->space->known.identity)) {
    symbol.subject = symbol.space->body == Namespace::Body::kModule ? Subject::kModule : Subject::kClass;
  } else {
    symbol.subject = subject_of(member, symbol.is_member());
    symbol.signature = python::spelled(symbol.placed->member, symbol.is_member());
  }
  return symbol;
}

const Symbol* Symbols::find(std::string_view dotted) const {
  if (dotted.empty()) return nullptr;
  const auto lock = lock_library();
  auto known = symbols_.find(dotted);
  if (known == symbols_.end()) known = symbols_.emplace(dotted, read(dotted)).first;
  return known->second ? &*known->second : nullptr;
}

const Symbol* Symbols::find_class(std::string_view implementation) const {
  const auto lock = lock_library();
  if (const auto known = classes_.find(implementation); known != classes_.end()) return known->second;
  python::Held held = api_->find_class(implementation);
  if (held && held->unlisted) {
    for (const python::Held& other : api_->public_classes(implementation)) {
      if (held->unlisted || is_plainer_name(other->path, held->path)) held = other;
    }
  }
  return classes_.emplace(implementation, held ? find(held->path) : nullptr).first->second;
}

std::vector<const Symbol*> Symbols::members_of(const Symbol& owner) const {
  std::vector<const Symbol*> members;
  if (!owner.record().space) return members;
  for (const python::PlacedMember& placed : owner.record().space->members) {
    if (const Symbol* member = owner.find(placed.member->name)) members.push_back(member);
  }
  return members;
}

std::vector<const Symbol*> Symbols::names_of(const Symbol& symbol) const {
  const auto lock = lock_library();
  const std::string_view identity = symbol.identity();
  std::vector<const Symbol*> names;
  if (identity.empty()) return names;
  if (symbol.is_member()) {
    names = members_of(*symbol.owner);
  } else {
    for (const std::string& name : api_->names_of(identity)) names.push_back(find(name));
    if (symbol.subject == Subject::kClass) {
      for (const python::Held& held : api_->public_classes(identity)) names.push_back(find(held->path));
    }
  }
  std::erase_if(names,
                [&](const Symbol* other) { return other == nullptr || other->identity() != identity; });
  return names;
}

void Symbols::index_holders() const {
  holders_.emplace();
  std::vector<python::Held> classes = api_->classes();
  std::unordered_set<std::string_view> seen;
  for (const python::Held& type : classes) seen.insert(type->implementation());
  // A class without a public name counts where something hands it out.
  const auto add_given = [&](const Member& member) {
    const python::Typing& typing = member.typing();
    for (const python::Type* type : {typing.value.get(), typing.call.result.get(), typing.inferred.get()}) {
      if (type == nullptr || type->kind != python::Type::Kind::kClass || !seen.insert(type->name).second)
        continue;
      if (const python::Held given = api_->find_class(type->name)) classes.push_back(given);
    }
  };
  for (const python::Held& module : api_->modules()) {
    for (const python::PlacedMember& placed : module->members) {
      (*holders_)[placed.member->name].modules.push_back(module.space);
      add_given(*placed.member);
    }
  }
  while (!classes.empty()) {
    const python::Held type = classes.back();
    classes.pop_back();
    for (const python::PlacedMember& placed : type->unlisted_members) (*holders_)[placed.member->name];
    for (const python::PlacedMember& placed : type->members) {
      (*holders_)[placed.member->name];
      add_given(*placed.member);
    }
  }
}

const Symbols::Holders* Symbols::holders_of(std::string_view last_name) const {
  const auto lock = lock_library();
  if (!holders_) index_holders();
  const auto found = holders_->find(last_name);
  return found == holders_->end() ? nullptr : &found->second;
}

std::vector<const Symbol*> Symbols::namesakes_of(const Symbol& symbol) const {
  std::vector<const Symbol*> namesakes;
  const Holders* holders = holders_of(last_part(symbol.name));
  if (holders == nullptr) return namesakes;
  for (const Namespace* module : holders->modules) {
    const Symbol* other = find((module->path + '.').append(last_part(symbol.name)));
    if (other != nullptr && other->subject != Subject::kModule) namesakes.push_back(other);
  }
  return namesakes;
}

bool Symbols::has_anywhere(std::string_view last_name) const { return holders_of(last_name) != nullptr; }

Api::Api(const Models& models, const std::set<std::string>& imported) {
  for (const auto& [name, model] : models) {
    // Its questions are not const, since a reader fills it as it is asked.
    auto api =
        std::const_pointer_cast<python::PythonApi>(std::dynamic_pointer_cast<const python::PythonApi>(model));
    if (api == nullptr) continue;
    const Symbols& symbols = surfaces_.emplace_back(name, std::move(api));
    for (const std::string& root : imported) {
      if (offers_root(symbols, root)) roots_[root].push_back(&symbols);
    }
  }
}

const Symbols* Api::surface(std::string_view name) const {
  const auto found = std::ranges::find(surfaces_, name, &Symbols::name);
  return found == surfaces_.end() ? nullptr : &*found;
}

const Symbols* Api::compatible(std::string_view root, std::string_view name) const {
  const auto found = std::ranges::find_if(surfaces_, [&](const Symbols& symbols) {
    return last_part(symbols.name(), '/') == name && symbols.find(root) != nullptr;
  });
  return found == surfaces_.end() ? nullptr : &*found;
}

}  // namespace gitapi::impact
