#pragma once

#include <string_view>

#include "formats/typed/declaration.h"

// What a compiled member is in Kotlin, whichever file lists it.
namespace gitapi::formats::typed::kotlin {

inline constexpr std::string_view kConstructorName = "<init>";

inline bool is_field(const Member& member) {
  return member.sort == Sort::kField || member.sort == Sort::kEnumValue;
}

// Who breaks where source stays as it is. What only source uses has no others.
inline unsigned compiled_users_of(const Member& member) {
  return member.users == kSource ? kSource : member.users & ~kSource;
}

// getSize has the prefix "get", and getaway has not.
bool has_prefix(std::string_view name, std::string_view prefix);
bool is_value_class_member(std::string_view jvm_name);
// Without `$default`, and without what a value class adds.
std::string_view plain_name(std::string_view jvm_name);

Stability stability_of_class(std::string_view key);
// Sets its name, its symbol, and what follows from those.
void name_member(const Type& owner, std::string_view name, Member& member);
// Drops the last parameters where Compose added them.
void drop_composer(Member& member);
// A getter is a property, and any other method is what its class makes it.
void choose_method_sort(const Type& owner, Member& member);

// `setX` is a setter only beside its getter. By itself it is an ordinary function.
void mark_setters(Type& type);
// The members that come with a data, enum or value class, and those of `Any`.
void mark_generated(Type& type);

}  // namespace gitapi::formats::typed::kotlin
