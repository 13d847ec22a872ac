// Names that come and go.
#include <algorithm>
#include <array>

#include "gitapi/python/api/builtins.h"
#include "gitapi/python/api/operators.h"
#include "gitapi/python/api/type_names.h"
#include "python/compare/rules/member_kinds.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

using enum Severity;
using Kind = Member::Kind;

constexpr RuleInfo kGoldenAdded{
    "golden.added",
    Subject::kRecord,
    Event::kAdded,
    kCompatible,
    "{after} has gained a golden",
    "its members are now recorded",
    "A name that its parent already listed has gained a golden of its own. The API itself may be unchanged.",
    "lib.pbtxt lists Reader",
    "lib.pbtxt lists Reader\nlib.-reader.pbtxt exists"};
constexpr RuleInfo kGoldenRemoved{"golden.removed",
                                  Subject::kRecord,
                                  Event::kRemoved,
                                  kRisky,
                                  "{before} is still listed, but its golden is gone",
                                  "the files no longer tell what it holds",
                                  "The golden of a module or class was deleted while its parent still lists "
                                  "it, as when another repository takes it "
                                  "over. All that it recorded is in the occurrences.",
                                  "lib.pbtxt lists layers\nlib.layers.pbtxt exists",
                                  "lib.pbtxt lists layers"};

constexpr RuleInfo kStaleRemoved{"golden.stale_removed",
                                 Subject::kRecord,
                                 Event::kChanged,
                                 kCompatible,
                                 "stale goldens deleted from {before}",
                                 "its subfolders record that API",
                                 "A folder that had split into subfolders, such as v1 and v2, has lost the "
                                 "copies that were left behind in it.",
                                 "golden/lib.pbtxt\ngolden/v1/lib.pbtxt",
                                 "golden/v1/lib.pbtxt"};

constexpr RuleInfo kInherited{"member.inherited",
                              Subject::kSymbol,
                              Event::kChanged,
                              kCompatible,
                              "{symbol} is no longer recorded, and is inherited from {after}",
                              "",
                              "A class's golden no longer lists a member that a built-in base supplies, so "
                              "the member still works. It is "
                              "risky where the class has lost its own `__eq__`.",
                              "class Failure(Exception):\n  args",
                              "class Failure(Exception)"};

const RuleInfo& presence_rule(const Symbol& symbol, bool added) {
  switch (symbol.kind()) {
    case Kind::kModule:
      return added ? kModuleAdded : kModuleRemoved;
    case Kind::kClass:
      return added ? kClassAdded : kClassRemoved;
    case Kind::kCallable:
      if (symbol.in_class()) return added ? kMethodAdded : kMethodRemoved;
      return added ? kFunctionAdded : kFunctionRemoved;
    default:
      return added ? kAttributeAdded : kAttributeRemoved;
  }
}

void judge_inherited(SymbolSink& sink) {
  const Member& member = *sink.pair().before->member;
  const std::string_view base = builtin_supplier(*sink.pair().owner_after, member);
  Change& change = sink.add(kInherited);
  change.edit.after = base;
  if (base == "object" && member.name == "__eq__" && member.signature) {
    set_effect(change, kRisky, "instances that were equal may no longer be");
    return;
  }
  // The cause is the generator, and no class.
  change.kinship.cause = change.kinship.group = "left to built-in bases";
}

// The constructor that has gone took arguments.
void weigh_lost_constructor(const Namespace* owner, Change& change) {
  const bool is_plain = owner != nullptr && !owner->lineage.empty() && owner->lineage.back() == "object" &&
                        owner->constructor() == nullptr;
  if (is_plain) {
    change.edit.impact = "calls of the class that pass arguments break";
  } else if (owner != nullptr && owner->constructor() != nullptr) {
    set_effect(change, kRisky,
               "the class has another constructor, but subclasses that call this one may break");
  } else {
    set_effect(change, kRisky, "its constructor is no longer recorded");
  }
}

// __hash__ = None
bool forbids_hashing(const Symbol& symbol) {
  return symbol.in_class() && symbol.known().marks && symbol.member->name == "__hash__" &&
         symbol.member->kind == Kind::kAttribute;
}

// What `from __future__ import ...` leaves in a module. Python 2 gives it no type of its own.
bool is_future_import(const Member& member) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"absolute_import", "division", "print_function", "unicode_literals"});
  return member.type == "__future__._Feature" ||
         (member.type == "instance" && std::ranges::count(kNames, member.name) > 0);
}

// Whether the class has lost bases, and their goldens show that the member did not go with them.
bool goes_apart_from_bases(const Symbol& symbol, const Namespace& owner_after, PublicClasses& classes) {
  bool any_lost = false;
  for (std::size_t depth = 1; depth < symbol.parent->lineage.size(); ++depth) {
    const std::string& base = symbol.parent->lineage[depth];
    if (std::ranges::count(owner_after.lineage, base) > 0) continue;
    const Namespace* space = classes.find(Side::kBefore, base);
    if (space == nullptr || space->find(symbol.member->name) != nullptr) return false;
    any_lost = true;
  }
  return any_lost;
}

// The old side's reader may have missed it, or have taken it for private.
bool is_only_newly_seen(const Pair& pair, PythonApi& before) {
  const Symbol& symbol = *pair.after;
  if (!symbol.known().traits) return false;
  // Every object has a __repr__, and its own is no new feature.
  if (symbol.in_class() && is_spare_override(*symbol.member)) return true;
  const Namespace* owner =
      pair.owner_before != nullptr ? pair.owner_before : before.find(parent_of(symbol.name)).space;
  if (owner == nullptr || owner->known.traits || !owner->known.reach) return false;
  if (owner->find_reachable(last_part(symbol.name)) != nullptr) return true;
  return symbol.member != nullptr &&
         (is_instance_state(*symbol.member) || symbol.member->facts().doubtful ||
          symbol.member->facts().conditional ||
          (is_special_name(symbol.member->name) && symbol.member->name != "__hash__"));
}

void weigh_removal(SymbolSink& sink, Change& change) {
  const Pair& pair = sink.pair();
  const Symbol& symbol = *pair.before;
  weigh_uncertain_loss(sink, change);
  // A module can be imported without its parent's help. Nothing else can, so its golden is only stale.
  if (pair.extent == Pair::Extent::kListingAlone && symbol.kind() == Kind::kModule)
    set_effect(change, kRisky, "its parent no longer lists it, but its golden remains");
  if (symbol.member == nullptr) return;
  if (symbol.in_class() && pair.owner_after != nullptr &&
      goes_apart_from_bases(symbol, *pair.owner_after, sink.context().classes))
    change.kinship.group = "member " + symbol.name;
  if (symbol.in_class() && is_constructor_name(symbol.member->name))
    weigh_lost_constructor(pair.owner_after, change);
  if (symbol.member->name == "__eq__" && symbol.known().traits && change.edit.severity == kBreaking)
    change.edit.impact = "instances that were equal no longer are";
  if (is_future_import(*symbol.member))
    set_effect(change, kCompatible, "it was only an import from __future__");
}

}  // namespace

Kinds presence_kinds() {
  return {&kModuleAdded,     &kModuleRemoved, &kClassAdded,    &kClassRemoved,   &kFunctionAdded,
          &kFunctionRemoved, &kMethodAdded,   &kMethodRemoved, &kAttributeAdded, &kAttributeRemoved,
          &kInherited,       &kGoldenAdded,   &kGoldenRemoved, &kStaleRemoved};
}

void weigh_abstract(SymbolSink& sink, Change& change) {
  const Symbol& symbol = *sink.pair().after;
  // Only ABCMeta enforces it, and TensorFlow's generator calls that metaclass `type`.
  if (symbol.known().marks || std::ranges::count(symbol.parent->lineage, "abc.ABC") > 0) {
    set_effect(change, kBreaking,
               "it is abstract, so subclasses that do not define it can no longer be created");
  } else {
    set_effect(change, kRisky, "it is abstract, so subclasses must now define it");
  }
  change.edit.advice = kAbstractChanged.advice;
  sink.charge_to_owner(change);
}

void judge_presence(SymbolSink& sink) {
  const Pair& pair = sink.pair();
  const bool added = pair.after.has_value();
  const Symbol& symbol = added ? *pair.after : *pair.before;
  if (const ApiSurface& surface = sink.context().surface(); surface.standing == Standing::kStale) {
    Change& change = sink.add(kStaleRemoved);
    change.edit.before = surface.name;
    change.kinship = {.alias_key = surface.name};
    return;
  }
  if (pair.extent == Pair::Extent::kInherited) return judge_inherited(sink);
  if (pair.extent == Pair::Extent::kListingAlone && symbol.kind() == Kind::kModule &&
      symbol.known().exports) {
    if (!added) judge_lost_import(sink);
    return;
  }
  if (added && is_only_newly_seen(pair, *sink.context().surface().before.api)) return;
  if (pair.extent == Pair::Extent::kContentsAlone) {
    Change& change = sink.add(added ? kGoldenAdded : kGoldenRemoved);
    (added ? change.edit.after : change.edit.before) = pair.still_listed;
    change.kinship = {.alias_key = pair.still_listed};
    if (!added && symbol.known().traits) {
      change.edit.wording = "{before} is now defined outside the package";
      change.edit.impact = "nothing tells any more what it holds";
      change.kinship.group = group_of_name(symbol);
    }
    return;
  }
  Change& change = sink.add(presence_rule(symbol, added));
  (added ? change.edit.signature_after : change.edit.signature_before) = signature_of(symbol);
  change.edit.alias_of = pair.alias_of;
  change.edit.replacement = pair.replacement;
  if (forbids_hashing(symbol)) {
    change.edit.wording = added ? "{symbol} is now None" : "{symbol} is no longer None";
    return set_effect(change, added ? kBreaking : kCompatible,
                      added ? "code that puts an instance in a set, or uses it as a key, breaks"
                            : "instances can now be hashed");
  }
  if (!added) return weigh_removal(sink, change);
  if (symbol.in_class() && pair.owner_before != nullptr)
    weigh_first_constructor(pair, *pair.owner_before, change);
  if (symbol.in_class() && symbol.member->facts().abstract) weigh_abstract(sink, change);
  if (symbol.in_class() && symbol.member->facts().required) {
    set_effect(change, kRisky, "it is required, so dicts that lack the key no longer match");
    change.edit.advice = "Set the key in every such dict.";
    sink.charge_to_owner(change);
  }
}

}  // namespace gitapi::python::compare
