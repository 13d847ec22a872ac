#include "formats/jvm/members.h"

#include <algorithm>

#include "formats/jvm/spelling.h"

namespace gitapi::formats::jvm {
namespace {

using namespace typed;
using namespace typed::kotlin;

// It ends the constructor that a class's generated serializer calls.
constexpr std::string_view kSerializationMarker =
    "Lkotlinx/serialization/internal/SerializationConstructorMarker;";

// Drops the parameters that the compiler adds, but for Compose's.
void drop_implicit_parameters(RawMember& raw, Member& member) {
  std::vector<std::string_view>& params = raw.params;
  if (member.is(kStatic) && is_value_class_member(raw.name) && !params.empty() && member.name != "box" &&
      member.name != "constructor") {
    params.erase(params.begin());
  }
  if (params.empty()) return;
  if (params.back() == "Lkotlin/coroutines/Continuation;" && raw.result == "Ljava/lang/Object;") {
    params.pop_back();
    member.traits |= kSuspend;
  } else if (raw.name == kConstructorName && params.back() == kSerializationMarker) {
    member.traits |= kGenerated;
    member.stability = Stability::kInternal;
  } else if (raw.name == kConstructorName && params.back() == kConstructorMarker) {
    params.pop_back();
    member.traits &= ~kHidden;
    if (params.empty()) member.stability = Stability::kInternal;
    member.doubt =
        "only the source can tell a private or sealed constructor from one that takes a value class";
  }
}

void choose_sort(const Type& owner, const RawMember& raw, Member& member) {
  if (raw.is_field) {
    const bool is_entry = owner.noun == "enum class" && member.is(kStatic) && member.result.key == owner.key;
    member.sort = is_entry ? Sort::kEnumValue : Sort::kField;
  } else if (raw.name == kConstructorName || raw.name == "constructor-impl") {
    member.sort = Sort::kConstructor;
  } else {
    choose_method_sort(owner, member);
  }
}

}  // namespace

RawMember raw_member(const Listed& line, const MemberLine& parsed) {
  RawMember raw{line, parsed.traits, parsed.is_field, parsed.name, {}, parsed.result};
  raw.params.reserve(parsed.param_count);
  for (std::string_view rest = parsed.params; !rest.empty();) raw.params.push_back(take_descriptor(rest));
  return raw;
}

std::string key_of(const RawMember& raw) {
  std::string key;
  key.reserve(raw.line.text.size());
  key += raw.name;
  if (!raw.is_field) {
    key += '(';
    for (const std::string_view& param : raw.params) {
      if (&param != raw.params.data()) key += ',';
      append_type_key(key, param);
    }
    key += ')';
  }
  append_type_key(key += ':', raw.result);
  return key;
}

Member declare_member(const Type& owner, RawMember raw, std::string key) {
  Member member;
  member.key = std::move(key);
  member.text = raw.line.text;
  member.place = raw.line.place;
  member.traits = raw.traits;
  name_member(owner, plain_name(raw.name), member);

  drop_implicit_parameters(raw, member);
  member.params.reserve(raw.params.size());
  for (const std::string_view param : raw.params) member.params.push_back({"", type_of(param)});
  drop_composer(member);
  member.result = member.is(kSuspend) ? TypeName{"suspend", "suspend"} : type_of(raw.result);
  choose_sort(owner, raw, member);
  if (member.is(kHidden) && member.users == kCallers) member.users = kBinaries;
  if (member.is(kHasDefaults)) member.doubt = {};
  return member;
}

void relate_members(Type& type) {
  mark_setters(type);
  // The serializer of a subclass in another module calls the constructor that its base has for that.
  const bool is_open = !type.is(kFinal) && std::ranges::any_of(type.members, [](const Member& member) {
    return member.sort == Sort::kConstructor && !member.is(kGenerated) && member.doubt.empty();
  });
  for (Member& member : type.members) {
    if (!is_open || !member.is(kGenerated)) continue;
    member.stability = type.stability;
    member.users = kSubclasses;
  }
  mark_generated(type);
}

}  // namespace gitapi::formats::jvm
