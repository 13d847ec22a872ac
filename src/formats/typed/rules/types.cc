#include <algorithm>

#include "formats/typed/rules/rules.h"
#include "formats/typed/source/facts.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed {
namespace {

std::string_view name_of(Status status) {
  if (status == Status::kExperimental) return "experimental";
  return status == Status::kUnshipped ? "unshipped" : "shipped";
}

// Where another target, module or number of type parameters has the same symbol, only the members say what is
// new or lost.
bool has_namesake(const TypePair& pair, const Type& type, Side other_side) {
  const Api* api = other_side == Side::kBefore ? pair.target->before : pair.target->after;
  return (api != nullptr && api->has_other_arity(type.key)) ||
         !pair.target->module->having(other_side, type.key).empty();
}

// Its members, and the types nested in it that the other side lacks, with theirs.
std::vector<Version> contents_of(const Version& version, const Api* other_side) {
  std::vector<Version> contents;
  const std::string& key = version.type->key;
  for (const Member& member : version.type->members) contents.push_back(version.with(member));
  const Api::Blocks& blocks = version.api->blocks();
  for (const char separator : {'$', '.'}) {
    const std::string start = key + separator;
    for (auto block = blocks.lower_bound(start); block != blocks.end() && block->first.starts_with(start);
         ++block) {
      if (other_side != nullptr && other_side->contains(block->first)) continue;
      const Version nested{version.api, version.api->find(block->first)};
      contents.push_back(nested);
      for (const Member& member : nested.type->members) contents.push_back(nested.with(member));
    }
  }
  return contents;
}

// A setting such as the validator's `ignoredPackages` takes a type out of the files and leaves its code
// alone. So may a build that no longer compiles it, which is why the finding still fails the gate.
bool is_only_unlisted(const TypePair& pair) {
  const Api* after = pair.target->after;
  return after != nullptr && after->sources != nullptr && pair.before.type->stability == Stability::kStable &&
         source::is_untouched(pair.before, *after->sources) &&
         !has_namesake(pair, *pair.before.type, Side::kAfter);
}

void report_whole(const TypePair& pair, bool added, Verdicts& verdicts) {
  const Version& version = added ? pair.after : pair.before;
  const Versions subject = added ? Versions{{}, version} : Versions{version, {}};
  if (!added && !pair.after && is_only_unlisted(pair)) {
    const Harm harm = risky(kCallers, "its source is unchanged, and later breaks to it will go unseen");
    report(verdicts, subject, {&kSurfaceUntracked, harm, "{shown} is no longer tracked"}).group = "untracked";
    return;
  }
  const Ruling ruling = added ? Ruling{&kClassAdded, harmless(), "new {shown}"}
                              : Ruling{&kClassRemoved, breaking(version.type->users), "{shown} removed"};
  report(verdicts, subject, ruling).cause = version.type->key;
  if ((pair.before && pair.after) || !has_namesake(pair, *version.type, added ? Side::kBefore : Side::kAfter))
    return;
  for (const Version& part : contents_of(version, added ? pair.target->before : pair.target->after)) {
    Verdict& verdict = report(verdicts, added ? Versions{{}, part} : Versions{part, {}}, ruling);
    verdict.told_as = subject;
    verdict.cause = version.type->key;
    verdict.derived = true;
  }
}

void report_rename(const TypePair& pair, Verdicts& verdicts) {
  const Type& before = *pair.before.type;
  const Type& after = *pair.after.type;
  const TypeRenames::Rename& rename = *pair.renames->find(before.key);
  Ruling ruling{&kSymbolRenamed, breaking(before.users)};
  if (before.symbol == after.symbol) {
    ruling.rule = &kTypeParamsChanged;
    if (!before.type_parameters.empty()) ruling.before = before.type_parameters;
    if (!after.type_parameters.empty()) ruling.after = after.type_parameters;
  } else {
    ruling.evidence = rename.evidence;
    if (before.is(kContainer) && parent_of(before.symbol) == parent_of(after.symbol))
      ruling.harm = breaking(kBinaries);
  }
  report(verdicts, pair, std::move(ruling)).group = rename.group;
}

}  // namespace

bool dissolves(const TypePair& pair) {
  const Type& type = *pair.latest().type;
  if (find_in(pair.after ? pair.target->had : pair.target->keeps, type.key) != nullptr) return true;
  return !pair.comes_along && (type.is(kUnlisted) || (type.is(kContainer) && !type.members.empty()));
}

void judge_type(const Language& language, const TypePair& pair, Verdicts& verdicts) {
  if (!pair.before || !pair.after) {
    if (!pair.comes_along && !dissolves(pair)) report_whole(pair, static_cast<bool>(pair.after), verdicts);
    return;
  }
  const Type& before = *pair.before.type;
  const Type& after = *pair.after.type;
  if (before.is(kUnlisted) != after.is(kUnlisted)) {
    const Type* kept = find_in(after.is(kUnlisted) ? pair.target->keeps : pair.target->had, after.key);
    if (kept == nullptr || kept->is(kUnlisted)) report_whole(pair, before.is(kUnlisted), verdicts);
    return;
  }
  if (pair.comes_along) {
    // Told by the outer type.
  } else if (before.key != after.key) {
    report_rename(pair, verdicts);
  } else if (pair.changes_module) {
    report_move(pair, verdicts);
  } else if (!after.is(kUnlisted | kContainer)) {
    // A nested type ships with its outer one.
    const std::string_view outer = pair.after.api->outer_of(after.key);
    const Type* old_outer = pair.before.api->find(outer);
    const bool follows = old_outer != nullptr && old_outer->status == before.status &&
                         pair.after.api->find(outer)->status == after.status;
    if (!follows) judge_status(pair, verdicts);
  }
  language.judge_type(pair, verdicts);
}

void report_move(const Versions& versions, Verdicts& verdicts) {
  const std::string& from = versions.before.api->module;
  const std::string& to = versions.after.api->module;
  report(verdicts, versions, {&kSymbolMoved, risky(kCallers, kSymbolMoved.impact), "", from, to}).group =
      "module " + from + " " + to;
}

void judge_status(const Versions& versions, Verdicts& verdicts) {
  const Status before = versions.before.declaration().status;
  const Status after = versions.after.declaration().status;
  if (before == after) return;
  if (after == Status::kShipped) {
    const std::string_view wording = versions.after.member != nullptr ? "" : "{shown} shipped";
    report(verdicts, versions, {&kSymbolShipped, harmless(), wording}).stability = Stability::kStable;
    return;
  }
  Harm harm = harmless();
  if (before == Status::kShipped) {
    harm = after == Status::kExperimental
               ? risky(kSource, "callers that recompile must suppress its diagnostic")
               : risky(kCallers, "it had shipped, and a later break to it will count as experimental");
  }
  report(verdicts, versions,
         {&kStabilityChanged, harm, "", std::string(name_of(before)), std::string(name_of(after))});
}

}  // namespace gitapi::formats::typed
