#include "formats/typed/kotlin/members.h"

#include <algorithm>
#include <cctype>
#include <map>

#include "gitapi/model/names.h"

namespace gitapi::formats::typed::kotlin {
namespace {

constexpr std::size_t kHashLength = 7;

bool is_capital(char c) { return std::isupper(static_cast<unsigned char>(c)) != 0; }

// getSize gives size. A name such as URL or MAX_SIZE keeps its capitals.
std::string property_name(std::string_view accessor) {
  std::string name(accessor.substr(3));
  if (name.size() < 2 || !is_capital(name[1])) {
    name[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(name[0])));
  }
  return name;
}

std::string property_key(std::string_view name, const Member& accessor, std::size_t receivers) {
  return std::string(name) + " " + (receivers > 0 ? accessor.params[0].type.key : "");
}

bool is_component(std::string_view name) {
  return name.size() > 9 && name.starts_with("component") &&
         name.find_first_not_of("0123456789", 9) == std::string_view::npos;
}

}  // namespace

bool has_prefix(std::string_view name, std::string_view prefix) {
  return name.size() > prefix.size() && name.starts_with(prefix) &&
         std::islower(static_cast<unsigned char>(name[prefix.size()])) == 0;
}

bool is_value_class_member(std::string_view jvm_name) {
  return jvm_name.ends_with("-impl") || jvm_name.ends_with("-impl0");
}

std::string_view plain_name(std::string_view jvm_name) {
  std::string_view name = jvm_name;
  if (name.size() > 8 && name.ends_with("$default")) name.remove_suffix(8);
  if (is_value_class_member(name) && name.rfind('-') > 0) return name.substr(0, name.rfind('-'));
  if (name.size() <= kHashLength + 1) return name;
  const std::string_view hash = name.substr(name.size() - kHashLength);
  const bool is_hash = name[name.size() - kHashLength - 1] == '-' &&
                       std::ranges::all_of(hash, [](char c) { return is_word_character(c) || c == '-'; });
  return is_hash ? name.substr(0, name.size() - kHashLength - 1) : name;
}

Stability stability_of_class(std::string_view key) {
  if (key.find("ComposableSingletons$") != std::string_view::npos || key.find("$$") != std::string_view::npos)
    return Stability::kInternal;
  return key.find(".experimental.") != std::string_view::npos ? Stability::kExperimental : Stability::kStable;
}

void name_member(const Type& owner, std::string_view name, Member& member) {
  member.name = member.source_name = name;
  member.symbol = owner.symbol.empty() ? member.name : owner.symbol + "." + member.name;
  member.stability = name.find('$') != std::string_view::npos ? Stability::kInternal : owner.stability;
  if (owner.is(kContainer)) member.traits |= kFreestanding;
  if (member.is(kProtected) || owner.is(kProtected) || (name == kConstructorName && owner.is(kAbstract)))
    member.users = kSubclasses;
}

void drop_composer(Member& member) {
  std::vector<Param>& params = member.params;
  const auto last = std::find_if(params.rbegin(), params.rend(), [](const Param& param) {
    return param.type.key != "int" && param.type.key != "kotlin.Int";
  });
  if (last == params.rend() || last == params.rbegin()) return;
  const std::string_view type = last->type.key;
  if (type.substr(0, type.find('?')) != "androidx.compose.runtime.Composer") return;
  params.erase(last.base() - 1, params.end());
  member.traits |= kComposable;
}

void choose_method_sort(const Type& owner, Member& member) {
  const std::size_t receivers = owner.is(kContainer) ? 1 : 0;
  const bool has_result = member.result.key != "void" && !member.is(kSuspend);
  // A receiver has no name, even where parameters have.
  const bool takes_nothing = member.params.size() <= receivers && !member.is(kHasDefaults) &&
                             (member.params.empty() || member.params[0].name.empty());
  if (has_result && takes_nothing &&
      (has_prefix(member.name, "get") || (has_prefix(member.name, "is") && member.result.key == "boolean"))) {
    member.sort = Sort::kProperty;
    if (member.name[0] == 'g') member.source_name = property_name(member.name);
  } else {
    member.sort = owner.is(kContainer) ? Sort::kFunction : Sort::kMethod;
  }
}

void mark_setters(Type& type) {
  std::map<std::string, Member*> getters;
  for (Member& member : type.members) {
    if (member.sort != Sort::kProperty) continue;
    getters.emplace(
        property_key(member.name.substr(member.name[0] == 'g' ? 3 : 2), member, member.params.size()),
        &member);
  }
  for (Member& member : type.members) {
    if (!has_prefix(member.name, "set") || member.is_attribute() || member.result.key != "void" ||
        member.params.empty() || member.params.size() > 2) {
      continue;
    }
    const auto getter = getters.find(property_key(member.name.substr(3), member, member.params.size() - 1));
    if (getter == getters.end() || getter->second->result.key != member.params.back().type.key) continue;
    member.sort = Sort::kProperty;
    member.source_name = getter->second->source_name;
    member.is_setter = member.params.back().is_value = true;
    member.params.back().name.clear();
    member.traits |= kMutable;
    getter->second->traits |= kMutable;
  }
}

void mark_generated(Type& type) {
  const auto has = [&](std::string_view name) {
    return std::ranges::count(type.members, name, &Member::name) > 0;
  };
  const bool is_data = has("component1") && has("copy");
  const bool is_enum = type.noun == "enum class";
  const bool is_value = has("box") && has("unbox");
  if (is_value) type.noun = "value class";
  for (Member& member : type.members) {
    const std::string_view name = member.name;
    const bool of_any = name == "equals" || name == "hashCode" || name == "toString";
    if ((is_data && (is_component(name) || name == "copy")) ||
        (is_value && (name == "box" || name == "unbox" || of_any)) ||
        (is_enum && member.is(kStatic) &&
         (name == "values" || name == "valueOf" || name == "getEntries" || name == "entries"))) {
      member.traits |= kGenerated;
    } else if (of_any && !member.is(kStatic)) {
      member.traits |= kOverride;
    }
  }
}

}  // namespace gitapi::formats::typed::kotlin
