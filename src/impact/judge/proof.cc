#include "impact/judge/proof.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi::impact {
namespace {

// A class's key is its implementation, which all the classes that one function makes share.
bool has_identity(const ListedSymbol& listed) {
  return !listed.alias_key.empty() && (listed.alias_is_exact || listed.subject == Subject::kClass) &&
         listed.alias_key.find("<locals>") == std::string::npos;
}

bool is_same_object(const ListedSymbol& a, const ListedSymbol& b) {
  return &a == &b || (has_identity(a) && a.alias_key == b.alias_key);
}

// Not so where it has a namesake, as each module of a family has its `Command`.
bool is_alone_of_name(const Symbols& symbols, const ListedSymbol& listed) {
  return std::ranges::all_of(symbols.namesakes_of(listed), [&](const ListedSymbol* other) {
    const ListedSymbol* record = other->see.empty() ? other : symbols.find(other->see);
    return record != nullptr && is_same_object(listed, *record);
  });
}

bool has_same_shape(const Symbols& before, const Symbols& after, const ListedSymbol& gone,
                    const ListedSymbol& came) {
  if (gone.subject != came.subject || gone.type != came.type || gone.signature != came.signature)
    return false;
  if (gone.subject != Subject::kClass) return true;
  return std::ranges::all_of(before.members_of(gone.symbol), [&](const ListedSymbol* member) {
    const ListedSymbol* kept = after.find(came.symbol + member->symbol.substr(gone.symbol.size()));
    return kept != nullptr && kept->subject == member->subject && kept->signature == member->signature;
  });
}

// A module is its contents. Those that the new one lacks are each judged by themselves.
bool took_contents(const Symbols& before, const Symbols& after, const ListedSymbol& gone,
                   const ListedSymbol& came) {
  bool has_any = false;
  for (const ListedSymbol* member : before.members_of(gone.symbol)) {
    const ListedSymbol* kept = after.find(came.symbol + member->symbol.substr(gone.symbol.size()));
    if (member->unlisted || kept == nullptr) continue;
    if (!is_proved_rename(before, after, *member, *kept)) return false;
    has_any = true;
  }
  return has_any;
}

}  // namespace

bool is_same_keyword(std::string_view before, std::string_view after) {
  return lower_case(replaced(before, "_", "")) == lower_case(replaced(after, "_", ""));
}

bool may_be_written(const Symbols& after, std::string_view name) {
  const ListedSymbol* listed = after.find(name);
  if (listed == nullptr || listed->unlisted || listed->stability == Stability::kInternal) return false;
  for (; listed != nullptr; listed = after.find(parent_of(listed->symbol))) {
    if (listed->deprecation || (listed->subject == Subject::kModule && !listed->is_importable)) return false;
  }
  return true;
}

bool was_same_object(const Symbols& before, const ListedSymbol& gone, const ListedSymbol& other) {
  if (is_same_object(gone, other)) return true;
  // TensorFlow's goldens name no function's origin, and its API is one function exported under many names.
  return !gone.alias_is_exact && is_within(gone.symbol, kTensorFlow) && !gone.signature.empty() &&
         !before.is_member(gone.symbol) && gone.alias_key == other.alias_key;
}

bool is_proved_rename(const Symbols& before, const Symbols& after, const ListedSymbol& gone,
                      const ListedSymbol& came) {
  if (is_same_object(gone, came)) return true;
  // A field is its number, by which alone it is paired.
  if (gone.subject == Subject::kField || gone.subject == Subject::kEnumValue) return true;
  if (gone.subject == Subject::kModule)
    return came.subject == Subject::kModule && took_contents(before, after, gone, came);
  return last_part(gone.symbol) == last_part(came.symbol) && !before.is_member(gone.symbol) &&
         is_alone_of_name(before, gone) && is_alone_of_name(after, came) &&
         has_same_shape(before, after, gone, came);
}

}  // namespace gitapi::impact
