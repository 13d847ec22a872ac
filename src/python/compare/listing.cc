#include "gitapi/python/compare/compare.h"

#include <unordered_map>

#include "gitapi/kinds/changes.h"
#include "gitapi/python/api/spelling.h"
#include "gitapi/python/api/stability.h"
#include "python/compare/rules/rules.h"

namespace gitapi::python::compare {
namespace {

// The goldens do not say which functions take only keywords.
void allow_only_keywords(SpelledSignature& signature) {
  Signature changed = *signature.data;
  for (Parameter& param : std::span(changed.params).subspan(signature.receivers))
    param.passing = Parameter::Passing::kByKeyword;
  signature.data = std::make_shared<const Signature>(std::move(changed));
}

std::string listed_type(const Member& member) {
  if (member.typing().value != nullptr) return to_text(*member.typing().value);
  return member.facts().known.types && is_instance_state(member) ? std::string()
                                                                 : std::string(type_text(member));
}

// A function may hide a module of its name.
bool hides_module(const Namespace& parent, const Member& member) {
  return parent.known.identity && member.kind == Member::Kind::kCallable;
}

std::optional<std::string> listed_deprecation(const Facts* facts) {
  return facts == nullptr ? std::nullopt : unless_empty(facts->deprecated);
}

struct Lister {
  void add(ListedSymbol&& listed, const Held& owner, const PlacedMember* placed) const {
    Location where = api.locate(owner, placed);
    listed.stability = stability_in(api, listed.symbol, {});
    listed.surface = surface;
    listed.file = std::move(where.file);
    listed.line = where.line;
    take(std::move(listed));
  }

  // `space` is the owner, or a message inside it.
  void add_members(const Held& owner, const Namespace& space, const std::string& path) const {
    for (const PlacedMember& placed : space.members) add_member(owner, space, placed, path);
    for (const PlacedMember& placed : space.unlisted_members) add_member(owner, space, placed, path);
  }

  void add_member(const Held& owner, const Namespace& space, const PlacedMember& placed,
                  const std::string& path) const {
    const SharedMember& member = placed.member;
    const std::string name = path + "." + member->name;
    if (spaces.contains(name) && !hides_module(space, *member)) return;
    const bool in_class = space.body != Namespace::Body::kModule;
    ListedSymbol listed{
        .symbol = name,
        .subject = subject_of(*member, in_class),
        .signature = spelled(member, in_class),
        .type = listed_type(*member),
        .alias_key = in_class && !space.known.identity ? std::string() : alias_key(nullptr, member.get()),
        .alias_is_exact = space.known.identity,
        .unlisted = space.unlisted || member->facts().unlisted,
        .see = member->facts().see,
        .deprecation = listed_deprecation(&member->facts()),
        .is_importable = member->facts().see.empty() && !member->facts().foreign};
    if (listed.signature.receivers > 0) {
      const bool takes_class = binding_of(*member) == Binding::kClass;
      listed.receiver = takes_class ? ListedSymbol::Receiver::kClass : ListedSymbol::Receiver::kInstance;
    }
    if (!listed.signature.empty() && takes_only_keywords(name, keyword_only))
      allow_only_keywords(listed.signature);
    add(std::move(listed), owner, &placed);
    if (member->nested != nullptr) add_members(owner, *member->nested, name);
  }

  // What its parent says of it.
  const Facts* entry_of(std::string_view path) const {
    const auto parent = spaces.find(parent_of(path));
    const PlacedMember* placed =
        parent != spaces.end() ? parent->second->find_reachable(last_part(path)) : nullptr;
    if (placed == nullptr || hides_module(*parent->second, *placed->member)) return nullptr;
    return &placed->member->facts();
  }

  void add_space(const Held& space) const {
    const Facts* entry = entry_of(space->path);
    add({.symbol = space->path,
         .subject = space->body == Namespace::Body::kModule ? Subject::kModule : Subject::kClass,
         .lineage = space->lineage,
         .alias_key = alias_key(space.space, nullptr),
         .alias_is_exact = space->known.identity,
         .unlisted = space->unlisted,
         .deprecation = listed_deprecation(entry),
         .is_importable = entry == nullptr || !entry->known.identity || entry->origin == space->path},
        space, nullptr);
    add_members(space, *space, space->path);
  }

  PythonApi& api;
  const std::string& surface;
  KeywordOnly keyword_only;
  const std::function<void(ListedSymbol&&)>& take;
  std::unordered_map<std::string_view, const Namespace*> spaces;
};

}  // namespace
}  // namespace gitapi::python::compare

namespace gitapi::python {

void list_symbols(PythonApi& api, const std::vector<Held>& spaces, const std::string& surface,
                  KeywordOnly keyword_only, const std::function<void(ListedSymbol&&)>& take) {
  compare::Lister lister{api, surface, keyword_only, take};
  for (const Held& space : spaces) lister.spaces.emplace(space->path, space.space);
  for (const Held& space : spaces) lister.add_space(space);
}

}  // namespace gitapi::python
