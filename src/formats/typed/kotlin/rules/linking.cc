#include "formats/typed/kotlin/rules/linking.h"

#include <algorithm>
#include <set>

#include "formats/typed/kotlin/members.h"
#include "formats/typed/source/facts.h"

namespace gitapi::formats::typed::kotlin {
namespace {

using Arguments = std::vector<std::string>;

// A klib's keys call a class's type variables #A, #B and so on.
std::string with_arguments(std::string_view key, const Arguments& arguments) {
  std::string result;
  for (std::size_t at = 0; at < key.size(); ++at) {
    const auto index =
        static_cast<std::size_t>(at + 1 < key.size() && key[at] == '#' ? key[at + 1] - 'A' : -1);
    result += index < arguments.size() ? arguments[index] : std::string(1, key[at]);
    if (index < arguments.size()) ++at;
    if (result.ends_with("??")) result.pop_back();
    // Arguments that nest in each other can double at each supertype.
    if (result.size() > 16 * key.size() + 4096) return std::string(key);
  }
  return result;
}

// What the supertype's variables stand for in `type`.
Arguments arguments_of(const Version& type, const Type& supertype) {
  std::map<std::string_view, Arguments> bound = {{type.type->key, {}}};
  std::vector<const Type*> order = type.lineage().known;
  order.insert(order.begin(), type.type);
  for (const Type* heir : order) {
    for (std::size_t i = 0; i < heir->supertype_arguments.size(); ++i) {
      Arguments arguments = heir->supertype_arguments[i];
      for (std::string& argument : arguments) argument = with_arguments(argument, bound[heir->key]);
      bound.emplace(heir->supertypes[i], std::move(arguments));
    }
  }
  return bound[supertype.key];
}

// No class passes on its constructors, and no interface its static methods.
const Member* heritable(const Version& heir, const Type& type, std::string_view key) {
  if (key.starts_with(kConstructorName)) return nullptr;
  const Member* member = type.find(key);
  const auto namesakes = type.starting_with(key.substr(0, key.find('(') + 1));
  if (!heir.type->supertype_arguments.empty() && !type.bounds.empty() && !namesakes.empty()) {
    const Arguments arguments = arguments_of(heir, type);
    const auto found = std::ranges::find_if(
        namesakes, [&](const Member& other) { return with_arguments(other.key, arguments) == key; });
    member = found != namesakes.end() ? &*found : nullptr;
  }
  return member == nullptr || (type.is(kInterface) && member->is(kStatic) && !is_field(*member)) ? nullptr
                                                                                                 : member;
}

// Whether another module can name the type as its supertype.
Harm harm_to_direct_heirs(const Version& version, std::string_view why) {
  const Type& type = *version.type;
  Harm harm = harmless("nobody outside the library can extend the class");
  if (type.is(kFinal | kHidden | kSealed) || type.noun == "enum class") return harm;
  if (type.is(kInterface)) {
    const bool may_be_sealed = !version.api->lists_annotations && version.api->platforms.empty();
    const std::optional<bool> is_sealed = may_be_sealed ? source::is_marked(version, source::kSealed) : false;
    if (!is_sealed && why.empty())
      return breaking(kSubclasses,
                      "those who implement it break, unless it is sealed, which only the source can tell");
    return is_sealed == true ? harmless("nobody outside the library can implement a sealed interface")
                             : breaking(kSubclasses, why);
  }
  for (const Member& member : type.constructors()) {
    if (member.stability == Stability::kInternal || member.is(kGenerated)) continue;
    const std::optional<bool> is_usable = member.doubt.empty() ? true : can_be_called(version.with(member));
    if (is_usable == true) return breaking(kSubclasses, why);
    if (!is_usable)
      harm = risky(kSubclasses, "subclasses break, and only the source can tell whether the class is sealed");
  }
  return harm;
}

}  // namespace

// JVMS 5.4.3.3: classes come first, then the most specific interfaces, and of those one with a body.
Version find_inherited(const Version& type, std::string_view key) {
  std::vector<Version> of_interfaces;
  for (const Type* supertype : type.lineage().known) {
    const Member* member = heritable(type, *supertype, key);
    if (member == nullptr) continue;
    if (!supertype->is(kInterface)) return {type.api, supertype, member};
    of_interfaces.push_back({type.api, supertype, member});
  }
  for (const Type* root : {platform_type("java.lang.Object"), platform_type("kotlin.Any")}) {
    if (const Member* member = root->find(key)) return {type.api, root, member};
  }
  Version best;
  for (const Version& option : of_interfaces) {
    const bool is_overridden = std::ranges::any_of(
        of_interfaces, [&](const Version& other) { return other.lineage().contains(option.type->key); });
    if (!is_overridden && (!best || (best.member->is(kAbstract) && !option.member->is(kAbstract))))
      best = option;
  }
  return best;
}

const Member* resolve(const Version& type, std::string_view key) {
  const Member* own = type.type->find(key);
  return own != nullptr ? own : find_inherited(type, key).member;
}

std::optional<bool> can_be_called(const Version& constructor) {
  if (source::is_marked({constructor.api, constructor.type}, source::kSealed) == true) return false;
  const std::optional<bool> is_private = source::is_marked(constructor, source::kUnseen);
  return is_private ? std::optional(!*is_private) : std::nullopt;
}

Harm harm_to_subclasses(const TypePair& pair, const Member* member, std::string_view why) {
  const Harm harm = harm_to_direct_heirs(pair.before, why);
  if (harm.severity != Severity::kCompatible || member == nullptr || pair.before.type->is(kFinal))
    return harm;
  const Api& api = *pair.before.api;
  std::vector<const Type*> closed = {pair.before.type};
  for (std::size_t next = 0; next < closed.size() && next < kMostSupertypes; ++next) {
    for (const Type* heir : api.heirs_of(closed[next]->key)) {
      const Type* now = pair.after.api->find(heir->key);
      const Member* own = now != nullptr ? now->find(member->key) : nullptr;
      // A subtype that declares it has a verdict of its own, and a concrete one leaves nothing abstract.
      if (now == nullptr || own != nullptr || (member->is(kAbstract) && !now->is(kAbstract))) continue;
      if (harm_to_direct_heirs({&api, heir}, why).severity == Severity::kBreaking)
        return breaking(kSubclasses, "those who extend one of its open subtypes break");
      closed.push_back(heir);
    }
  }
  return harm;
}

}  // namespace gitapi::formats::typed::kotlin
