// A private class is API where a public value holds an instance of it, or a public function returns one.
#include <algorithm>
#include <map>

#include "gitapi/python/api/operators.h"
#include "gitapi/python/api/stability.h"
#include "python/compare/rules/rules.h"

namespace gitapi::python::compare {
namespace {

// The one class that a value holds or a call gives.
std::string_view class_given_by(const Member& member) {
  const SharedType& type =
      member.kind == Member::Kind::kCallable ? member.typing().call.result : member.typing().value;
  if (type != nullptr) return type->kind == Type::Kind::kClass ? std::string_view(type->name) : "";
  return member.form == Member::Form::kValue ? std::string_view(member.type) : "";
}

// Users never make or extend such a class, so only the use of an instance counts.
bool concerns_instances(const Pair& pair) {
  return pair.before && pair.before->in_class() && !is_constructor_name(pair.before->member->name);
}

}  // namespace

std::vector<PrivateClass> find_private_classes(const std::vector<Pair>& pairs, Context& context) {
  const ApiSurface& surface = context.surface();
  std::map<std::string_view, PrivateClass> found;
  const auto add = [&](const Held& before, std::string_view after) {
    if (context.classes.exports(Side::kBefore, before->implementation())) return false;
    const Held now = surface.after.api->find_class(after);
    if (now && now->known.traits) found.try_emplace(before->implementation(), PrivateClass{before, now});
    return static_cast<bool>(now);
  };
  for (const Held& held : surface.before.changed) {
    if (held->unlisted && held->known.traits && held->path == held->implementation()) add(held, held->path);
  }
  for (const Pair& pair : pairs) {
    if (!pair.before || !pair.after || !(pair.before->known() & pair.after->known()).traits) continue;
    if (pair.before->own && pair.after->own && !pair.evidence.empty())
      context.classes.note_rename(pair.before->own->implementation(), pair.after->own->implementation());
    if (pair.before->member == nullptr || pair.after->member == nullptr) continue;
    const std::string_view was = class_given_by(*pair.before->member);
    const std::string_view now = class_given_by(*pair.after->member);
    if (was == now || was.empty() || now.empty() || context.classes.find_any(Side::kAfter, was) != nullptr)
      continue;
    // Nobody could name the old class, so the one in its place is judged by its members.
    if (const Held before = surface.before.api->find_class(was); before && add(before, now))
      context.classes.note_rename(was, now);
  }
  std::vector<PrivateClass> classes;
  classes.reserve(found.size());
  for (const auto& [name, each] : found) classes.push_back(each);
  return classes;
}

void judge_if_handed_out(const PrivateClass& type, Context& context, const Hints& hints,
                         std::vector<Change>& changes) {
  std::vector<Change> harmful;
  for (const Pair& pair : pair_classes(type.before, type.after, context.surface(), hints)) {
    if (concerns_instances(pair)) judge(pair, context, harmful);
  }
  std::erase_if(harmful, [](const Change& change) { return change.edit.severity <= Severity::kCompatible; });
  if (harmful.empty()) return;
  // This reads the whole API, so it is asked last.
  const std::string giver = context.surface().before.api->handed_out_by(type.before->implementation());
  if (giver.empty()) return;
  for (Change& change : harmful) {
    change.place.stability = stability_of_symbol(giver, change.edit.param);
    change.edit.evidence.push_back(giver + " hands out its class");
    changes.push_back(std::move(change));
  }
}

}  // namespace gitapi::python::compare
