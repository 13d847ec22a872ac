#include "formats/dotnet/rules/bases.h"

#include <algorithm>
#include <set>

#include "formats/dotnet/types.h"
#include "formats/typed/lines/brackets.h"
#include "formats/typed/source/facts.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::dotnet {
namespace {

using namespace typed;

// `written` is as in a list of bases: `Cache<int>`, or `global::N.Cache<int>`.
Version resolve_base(const Api& api, std::string_view written, const source::Found& where) {
  if (written.starts_with("global::")) written.remove_prefix(8);
  const std::size_t start = std::min(written.find('<'), written.size());
  const std::size_t arity = items_in(written.substr(start)).size();
  const std::string name =
      std::string(written.substr(0, start)) + (arity > 0 ? "`" + std::to_string(arity) : "");
  const std::vector<std::string> keys = source::meanings_of(name, where);
  for (const std::string& key : keys) {
    if (api.contains(key)) return {&api, api.find(key)};
  }
  for (const std::string& key : keys) {
    if (const Api* home = api.home_of(key)) return {home, home->find(key)};
  }
  return {};
}

bool lists_base(const Version& type, const Type& base) {
  const std::optional<Bases> bases = bases_of(type);
  return bases &&
         std::ranges::any_of(bases->listed, [&](const Version& each) { return each.type->key == base.key; });
}

// An abstract member that only its own assembly sees, and that no class on the way down implements.
bool owes_unseen_member(const Version& type) {
  std::vector<Version> chain = bases_of(type).value_or(Bases()).listed;
  chain.insert(chain.begin(), type);
  std::set<std::string_view> implemented;
  for (const Version& each : chain) {
    for (const source::Found& part : source::declarations_of(each)) {
      const bool is_interface = part.declared->is(source::kInterface);
      if (is_interface && each.type != type.type) continue;
      for (const source::Declared& member : part.declared->members) {
        if (!member.is(source::kUnseen) || member.form == source::Declared::Form::kType) continue;
        const bool is_owed =
            member.is(source::kAbstract) || (is_interface && !member.is(source::kWithBody | source::kStatic));
        if (!is_owed) implemented.insert(member.name);
        if (is_owed && !member.is(source::kUnclear) && !implemented.contains(member.name)) return true;
      }
    }
  }
  return false;
}

Harm harm_to_direct_heirs(const Version& type) {
  const bool is_interface =
      source::is_marked(type, source::kInterface).value_or(type.type->noun == "interface");
  if (type.type->constructors().empty() && !is_interface)
    return harmless("the type lists no constructor, so nobody can derive from it");
  if (source::is_marked(type, source::kSealed | source::kValueType) == true)
    return harmless("the type is sealed, so nobody can derive from it");
  if (owes_unseen_member(type))
    return harmless(
        "the type has an internal abstract member, so nobody outside the library can derive from it");
  return breaking(kSubclasses);
}

}  // namespace

std::optional<Bases> bases_of(const Version& type) {
  if (source::declarations_of(type).empty()) return std::nullopt;
  Bases bases;
  std::set<std::string_view> seen = {type.type->key};
  for (std::size_t next = 0; next <= bases.listed.size() && next < kMostSupertypes; ++next) {
    const Version heir = next == 0 ? type : bases.listed[next - 1];
    for (const source::Found& part : source::declarations_of(heir)) {
      for (const std::string& written : part.declared->bases) {
        const Version base = resolve_base(*heir.api, written, part);
        if (base && seen.insert(base.type->key).second) bases.listed.push_back(base);
        bases.has_foreign_class |= !base && !is_named_like_interface(written.substr(0, written.find('<')));
      }
    }
  }
  return bases;
}

Version find_in_bases(const Bases& bases, const Member& member) {
  for (const Version& base : bases.listed) {
    const Member* found = base.type->find(member.key);
    if (found != nullptr && source::is_marked(base, source::kInterface) == false) return base.with(*found);
  }
  return {};
}

Harm harm_to_derived_types(const Versions& type, const Member* owed) {
  const Harm harm = harm_to_direct_heirs(type.before);
  if (harm.affects != kNobody || owed == nullptr || source::declarations_of(type.before).empty()) return harm;
  // A derived type of the library's own may be open, and leave the member to its heirs.
  for (const auto& [key, lines] : type.after.api->blocks()) {
    const Version heir{type.before.api, type.before.api->find(key)};
    const Type& now = *type.after.api->find(key);
    if (!heir || heir.type->constructors().empty() || now.find(owed->key) != nullptr) continue;
    if (source::is_marked({type.after.api, &now}, source::kAbstract) == true &&
        lists_base(heir, *type.before.type) && harm_to_direct_heirs(heir).affects != kNobody &&
        find_in_bases(bases_of({type.after.api, &now}).value_or(Bases()), *owed).member == owed)
      return breaking(kSubclasses, "those who derive from one of its open subclasses break");
  }
  return harm;
}

}  // namespace gitapi::formats::dotnet
