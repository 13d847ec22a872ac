#include <algorithm>
#include <set>
#include <tuple>

#include "formats/typed/kotlin/rules/linking.h"
#include "formats/typed/kotlin/rules/rules.h"
#include "formats/typed/rules/kinds.h"
#include "formats/typed/source/facts.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed::kotlin {
namespace {

void judge_class_modifiers(const TypePair& pair, Verdicts& verdicts) {
  const Type& before = *pair.before.type;
  const Type& after = *pair.after.type;
  const auto check = [&](unsigned trait, const char* without, const char* with, Harm of_gaining) {
    if (before.is(trait) == after.is(trait)) return;
    const bool gains = after.is(trait);
    report(verdicts, pair,
           {&kModifierChanged, gains ? of_gaining : harmless(), "", gains ? without : with,
            gains ? with : without})
        .group = after.key + " " + (gains ? with : without);
  };
  check(kProtected, "public", "protected", breaking(before.users));
  // No source names a class that the compiler writes, and compilers mark those in different ways.
  const bool is_generated = before.is(kHidden) || before.stability == Stability::kInternal;
  if (is_generated && after.is(kHidden)) return;
  if (before.is(kHidden) != after.is(kHidden)) {
    report(verdicts, pair,
           after.is(kHidden)
               ? Ruling{&kMemberHidden, risky(kSource, kMemberHidden.impact), "{shown} is now hidden"}
               : Ruling{&kMemberRevealed, harmless(), "{shown} is no longer hidden"});
  }
  if (before.is(kInterface) != after.is(kInterface) || before.is(kAnnotation) != after.is(kAnnotation)) {
    report(verdicts, pair,
           {&kKindChanged, breaking(kCallers | kSubclasses), "", std::string(before.noun),
            std::string(after.noun)});
    return;
  }
  const bool can_create = std::ranges::any_of(before.members, [](const Member& member) {
    return member.sort == Sort::kConstructor && !member.is(kProtected) &&
           member.stability != Stability::kInternal;
  });
  const bool closes = (after.traits & ~before.traits & (kFinal | kSealed)) != 0;
  const Harm of_closing = closes ? harm_to_subclasses(pair, nullptr) : harmless();
  check(kFinal, "open", "final", of_closing);
  check(kSealed, "open", "sealed", of_closing);
  check(kAbstract, "concrete", "abstract", can_create ? breaking(before.users) : harmless());
}

std::string_view root_of(std::string_view key) { return key.substr(0, key.find('.')); }

// Whether a supertype that no file lists extends the class of this key. Nothing where that is unknown.
std::optional<bool> extends(const Api& api, const std::string& unlisted, const std::string& key) {
  const std::string name(last_part(replaced(key, "$", ".")));
  if ((name == "Throwable" || name == "Exception") && unlisted.ends_with("Exception")) return true;
  // The platform's types extend only each other, and another library's do not extend this one's.
  const bool is_own = platform_type(key) == nullptr && api.home_of(key) != nullptr;
  if ((is_own || root_of(unlisted) == "java") && root_of(unlisted) != root_of(key)) return false;
  const std::vector<source::Found> found = api.sources != nullptr && root_of(unlisted) != "java"
                                               ? source::find_type(*api.sources, replaced(unlisted, "$", "."))
                                               : std::vector<source::Found>();
  if (found.empty()) return std::nullopt;
  return std::ranges::any_of(found[0].declared->bases, [&](const std::string& base) {
    return last_part(std::string_view(base).substr(0, base.find('<'))) == name;
  });
}

Harm harm_of_lost_supertype(const TypePair& pair, const std::string& key) {
  const Lineage& before = pair.before.lineage();
  Harm harm = breaking(pair.before.type->users);
  for (const std::string& other : pair.after.lineage().unknown) {
    const std::optional<bool> remains = before.contains(other) ? false : extends(*pair.after.api, other, key);
    if (remains == true) return harmless("a new supertype extends it");
    if (!remains)
      harm.why =
          "code that uses it as that type breaks, unless a new supertype that no file lists extends it";
  }
  const bool is_unlisted = std::ranges::count(before.unknown, key) > 0;
  if (is_unlisted && parent_of(key) == parent_of(pair.before.type->key))
    return risky(kCallers,
                 "no dump lists that class, so it may be internal, and what it passed on is unknown");
  return harm;
}

Harm harm_of_new_supertype(const TypePair& pair, const std::string& key) {
  const Type& type = *pair.before.type;
  if (!type.is(kAbstract) || pair.before.lineage().contains(key)) return harmless();
  const Severity most = harm_to_subclasses(pair, nullptr).severity;
  if (most == Severity::kCompatible) return harmless();
  const Lineage& lineage = pair.after.lineage();
  const auto found =
      std::ranges::find(lineage.known, key, [](const Type* known) { return std::string_view(known->key); });
  if (found == lineage.known.end() || (*found)->is(kOpaque)) {
    return risky(kSubclasses, "no dump lists that type, so it may bring abstract methods");
  }
  std::vector<const Type*> brought = pair.after.api->lineage_of(**found).known;
  brought.push_back(*found);
  Harm worst = harmless();
  for (const Type* supertype : brought) {
    for (const Member& member : supertype->members) {
      if (!member.is(kAbstract)) continue;
      const Member* now = resolve(pair.after, member.key);
      if (now == nullptr || !now->is(kAbstract) || resolve(pair.before, member.key) != nullptr) continue;
      const Harm harm = harm_of_owing(pair, *now);
      if (harm.severity == most) return harm;
      if (harm.severity > worst.severity) worst = harm;
    }
  }
  return worst;
}

void judge_supertypes(const TypePair& pair, Verdicts& verdicts) {
  const auto symbol_of = [](const std::string& key) { return replaced(key, "$", "."); };
  std::set<std::string> had;
  for (const std::string& key : pair.before.type->supertypes) {
    const std::string now = pair.renames->applied_to(key);
    if (!had.insert(now).second || pair.after.lineage().contains(now)) continue;
    report(verdicts, pair, {&kBaseRemoved, harm_of_lost_supertype(pair, key), "", symbol_of(key)});
  }
  for (const std::string& key : pair.after.type->supertypes) {
    if (!had.insert(key).second) continue;
    report(verdicts, pair, {&kBaseAdded, harm_of_new_supertype(pair, key), "", std::nullopt, symbol_of(key)});
  }
}

void judge_lost_defaults(const TypePair& pair, const Member& before, const Member& after,
                         Verdicts& verdicts) {
  const bool has_longer =
      std::ranges::any_of(pair.after.type->starting_with(after.name), [&](const Member& other) {
        return other.name == after.name && other.is(kHasDefaults) &&
               other.params.size() > after.params.size();
      });
  const Harm harm =
      has_longer && before.users == kCallers
          ? breaking(kBinaries,
                     "compiled calls that omit an argument break, though a longer overload has defaults")
          : breaking(before.users, "calls that omit an argument break");
  report(verdicts, {pair.before.with(before), pair.after.with(after)},
         {&kParamRequired, harm, "{owner}: {shown} no longer has defaults"});
}

void judge_entry_points(const TypePair& pair, Verdicts& verdicts) {
  std::set<std::tuple<EntryPoint::Purpose, bool, std::string_view>> kept;
  for (const EntryPoint& entry : pair.after.type->entry_points)
    kept.emplace(entry.purpose, entry.is_outside, entry.served.key);
  std::set<std::string_view> required;
  for (const EntryPoint& entry : pair.before.type->entry_points) {
    const std::string& old_key = entry.served.key;
    const std::string key = pair.renames->applied_to(old_key);
    if (kept.contains({entry.purpose, entry.is_outside, key})) continue;
    // Where the method itself went, that is the finding.
    if (resolve(pair.after, key) == nullptr && resolve(pair.before, old_key) != nullptr) continue;
    const Member* before = pair.before.type->find(old_key);
    const Member* after = pair.after.type->find(key);
    const bool is_body = entry.purpose == EntryPoint::Purpose::kBody;
    if (before != nullptr && after != nullptr) {
      if (is_body && after->is(kAbstract)) continue;
      if (!is_body && !after->is(kHasDefaults)) {
        if (required.insert(old_key).second) judge_lost_defaults(pair, *before, *after, verdicts);
        continue;
      }
    }
    const Harm harm = is_body ? breaking(kSubclasses, "compiled implementations that inherit a body break")
                              : breaking(kBinaries, "compiled calls that omit an argument break");
    const std::string_view wording =
        is_body ? "{symbol}: its body is no longer in $DefaultImpls" : "{symbol}: its $default method moved";
    report(verdicts, {pair.before.with(entry.served), {}}, {&kEntryPointRemoved, harm, wording}).group =
        "entry points";
  }
}

}  // namespace

void judge_class(const TypePair& pair, Verdicts& verdicts) {
  judge_class_modifiers(pair, verdicts);
  judge_supertypes(pair, verdicts);
  judge_entry_points(pair, verdicts);
}

}  // namespace gitapi::formats::typed::kotlin
