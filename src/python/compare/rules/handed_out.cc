// A private class is API where a public value holds an instance of it, or a public function returns one.
#include <algorithm>
#include <iterator>
#include <map>

#include "gitapi/python/api/operators.h"
#include "gitapi/python/api/stability.h"
#include "python/compare/pair/reach.h"
#include "python/compare/rules/rules.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

std::string_view one_class(const SharedType& type) {
  return type != nullptr && type->kind == Type::Kind::kClass ? std::string_view(type->name) : "";
}

std::string_view class_held_by(const Member& member) {
  if (member.typing().value != nullptr) return one_class(member.typing().value);
  return member.form == Member::Form::kValue ? std::string_view(member.type) : "";
}

std::string_view class_returned_by(const Member& member) { return one_class(member.typing().call.result); }

// Users never make or extend such a class, so only the use of an instance counts.
bool concerns_instances(const Pair& pair) {
  const Symbol& symbol = pair.before ? *pair.before : *pair.after;
  return symbol.in_class() && !is_constructor_name(symbol.member->name);
}

// The public name that hands out a class, and what it is to that class.
class Giver {
 public:
  Giver(PythonApi& api, std::string_view type) : type_(type), name_(api.handed_out_by(type)) {
    if (const std::optional<Symbol> symbol = reach(api, name_)) member_ = symbol->member;
  }

  const std::string& name() const { return name_; }
  bool is_instance() const { return member_ != nullptr && class_held_by(*member_) == type_; }
  bool is_called() const { return is_instance() && member_->kind == Member::Kind::kCallable; }
  // In one branch of a condition, the name stands for the class itself.
  bool is_class() const {
    return member_ != nullptr && std::ranges::count(member_->variants().classes, type_) > 0;
  }

 private:
  std::string_view type_;
  std::string name_;
  SharedMember member_;
};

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
  // Nobody could name the old class, so the one in its place is judged by its members.
  const auto replace = [&](std::string_view was, std::string_view now) {
    if (was == now || was.empty() || now.empty() || context.classes.find_any(Side::kAfter, was) != nullptr)
      return;
    if (const Held before = surface.before.api->find_class(was); before && add(before, now))
      context.classes.note_rename(was, now);
  };
  for (const Held& held : surface.before.changed) {
    if (held->unlisted && held->known.traits && held->path == held->implementation()) add(held, held->path);
  }
  for (const Pair& pair : pairs) {
    if (!pair.before || !pair.after || !(pair.before->known() & pair.after->known()).traits) continue;
    if (pair.before->own && pair.after->own && !pair.evidence.empty())
      context.classes.note_rename(pair.before->own->implementation(), pair.after->own->implementation());
    if (pair.before->member == nullptr || pair.after->member == nullptr) continue;
    const Member& before = *pair.before->member;
    const Member& after = *pair.after->member;
    const auto gives = [](const Member& member) {
      return member.kind == Member::Kind::kCallable ? class_returned_by(member) : class_held_by(member);
    };
    replace(gives(before), gives(after));
    if (after.kind == Member::Kind::kCallable) replace(class_held_by(before), class_held_by(after));
    const std::vector<std::string>& was = before.variants().classes;
    const std::vector<std::string>& now = after.variants().classes;
    for (std::size_t i = 0; was.size() == now.size() && i < was.size(); ++i) replace(was[i], now[i]);
  }
  std::vector<PrivateClass> classes;
  classes.reserve(found.size());
  for (const auto& [name, each] : found) classes.push_back(each);
  return classes;
}

void judge_if_handed_out(const PrivateClass& type, Context& context, const Hints& hints,
                         std::vector<Change>& changes) {
  std::vector<Change> of_instances;
  std::vector<Change> of_class;
  for (const Pair& pair : pair_classes(type.before, type.after, context.surface(), hints))
    judge(pair, context, concerns_instances(pair) ? of_instances : of_class);
  if (of_instances.empty() && of_class.empty()) return;
  // This reads the whole API, so it is asked last.
  const Giver giver(*context.surface().before.api, type.before->implementation());
  if (giver.name().empty()) return;
  if (giver.is_class()) std::ranges::move(of_class, std::back_inserter(of_instances));
  for (Change& change : of_instances) {
    const std::string_view member = last_part(change.place.symbol);
    // The call of a callable object has a finding under its own name.
    if (member == "__call__" && giver.is_called()) continue;
    if (member == "__eq__" && giver.is_instance() && change.edit.severity == Severity::kBreaking)
      set_effect(change, Severity::kRisky, "users cannot make another instance to compare it with");
    change.place.stability = stability_in(*context.surface().before.api, giver.name(), change.edit.param);
    if (giver.is_class()) {
      change.place.symbol.replace(
          0, (change.place.side == Side::kAfter ? type.after : type.before)->path.size(), giver.name());
      if (!change.place.from.empty())
        change.place.from = giver.name() + change.place.from.substr(type.before->path.size());
    }
    change.edit.evidence.push_back(giver.is_class() ? std::string(kInOneBranch)
                                                    : giver.name() + " hands out its class");
    const auto repeats = [&](const Change& known) {
      return known.place.symbol == change.place.symbol && is_same_edit(known, change);
    };
    if (!giver.is_class() || std::ranges::none_of(changes, repeats)) changes.push_back(std::move(change));
  }
}

}  // namespace gitapi::python::compare
