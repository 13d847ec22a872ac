#include "formats/typed/kotlin/dialect.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/typed/kotlin/members.h"
#include "formats/typed/kotlin/rules/linking.h"
#include "formats/typed/kotlin/rules/rules.h"
#include "formats/typed/kotlin/spelling.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed::kotlin {

const Type* Dialect::built_in(std::string_view key) const { return platform_type(key); }

bool Dialect::is_foreign(std::string_view key) const {
  const std::string_view root = key.substr(0, key.find('.'));
  return root == "java" || root == "javax" || root == "android" || root == "kotlin";
}

bool Dialect::may_be_extended(const std::vector<Listed>& lines) const {
  const std::string_view header = lines.front().text;
  return !header.starts_with("final ") &&
         header.substr(0, header.find(" class ") + 1).find(" final ") == header.npos;
}

// A target's name is its author's choice. Only Android's says that it has other users.
bool Dialect::succeeds(std::string_view gone, std::string_view come) const {
  return gone.empty() || come.empty() || gone.starts_with("android") == come.starts_with("android");
}

std::string Dialect::show(const Member& member) const { return kotlin_declaration(member); }
std::string Dialect::shorten(std::string_view type) const { return without_packages(type); }
const Spelling& Dialect::spelling() const { return kotlin_spelling(); }

void Dialect::judge_type(const TypePair& pair, Verdicts& verdicts) const {
  judge_class(pair, verdicts);
  judge_class_details(*this, pair, verdicts);
}

bool Dialect::judge_inherited(const TypePair& pair, const Member& gone, Verdicts& verdicts) const {
  return judge_if_inherited(pair, gone, verdicts);
}

void Dialect::judge_member(const TypePair& pair, const MemberPair& members, Verdicts& verdicts) const {
  const Member& before = *members.before.member;
  const Member& after = *members.after.member;
  if (pair.renames->applied_to(before.key) == after.key) {
    judge_kept_member(pair, members, verdicts);
    judge_member_details(*this, pair, members, verdicts);
  } else if (is_field(before) != is_field(after)) {
    judge_kept_member(pair, members, verdicts);
  } else if (std::ranges::equal(before.params, after.params, [&](const Param& a, const Param& b) {
               return pair.renames->applied_to(a.type.key) == b.type.key;
             })) {
    // What else changed in a method whose parameters changed adds nothing.
    judge_relinked(pair, members, verdicts);
  }
}

bool Dialect::had_already(const TypePair& pair, const Member& come) const { return only_repeats(pair, come); }

Harm Dialect::harm_of_adding(const TypePair& pair, const Member& member) const {
  return harm_of_new_member(pair, member);
}

Harm Dialect::harm_of_removing(const TypePair& pair, const Member& member) const {
  return harm_of_lost_member(pair, member);
}

const Type* Dialect::origin_of(const TypePair& pair, const Versions& member) const {
  return origin_of_member(pair, member);
}

// The JVM has a class for a file's functions, accessors for a property, and a companion's constants in the
// outer class.
std::string Dialect::identity_of(const Version& version) const {
  const Type& type = *version.type;
  const Member* member = version.member;
  if (member == nullptr) return version.api->module + " " + replaced(type.symbol, "$", ".");
  std::string_view owner = type.symbol;
  if ((type.is(kContainer) && !type.key.ends_with('/')) || owner.ends_with(".Companion"))
    owner = parent_of(owner);
  std::string_view name = member->sort == Sort::kConstructor ? kConstructorName : member->name;

  if (has_prefix(name, "get") || has_prefix(name, "set")) name.remove_prefix(3);
  if (has_prefix(name, "is") || has_prefix(name, "Is")) name.remove_prefix(2);
  return fmt::format("{} {}.{}/{}", version.api->module, owner, lower_case(name), member->params.size());
}

}  // namespace gitapi::formats::typed::kotlin
