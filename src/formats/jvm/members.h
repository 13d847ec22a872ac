#pragma once

#include <string_view>
#include <vector>

#include "formats/jvm/grammar.h"
#include "formats/typed/api.h"
#include "formats/typed/kotlin/members.h"

namespace gitapi::formats::jvm {

using typed::kotlin::kConstructorName;
inline constexpr std::string_view kConstructorMarker = "Lkotlin/jvm/internal/DefaultConstructorMarker;";

// A field or a method as the JVM has it.
struct RawMember {
  typed::Listed line;
  unsigned traits = 0;
  bool is_field = false;
  std::string_view name;
  std::vector<std::string_view> params;
  std::string_view result;
};

RawMember raw_member(const typed::Listed& line, const MemberLine& parsed);
std::string key_of(const RawMember& raw);

// What the member is in Kotlin, as far as its own line tells.
typed::Member declare_member(const typed::Type& owner, RawMember raw, std::string key);

// Marks what only the whole class tells: setters, and the members of data, enum and value classes.
void relate_members(typed::Type& type);

}  // namespace gitapi::formats::jvm
