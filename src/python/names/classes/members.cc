#include "python/names/classes/members.h"

#include <algorithm>
#include <string>
#include <utility>

#include "gitapi/python/api/operators.h"
#include "python/names/resolve/lineage.h"

namespace gitapi::python::names {
namespace {

// A compiled class has only its stub to tell of it.
bool has_class_in_code(Slot& stub) {
  Slot* outermost = &stub;
  while (outermost->in_class()) outermost = outermost->parent();
  return stub.module().has_code() &&
         Resolver().resolve({&stub.module().code()}, outermost->name()).value.is(ValueKind::kClass);
}

Described describe_member(Slot& slot, Slot* receiver) {
  Describer describer;
  describer.receiver = receiver;
  Slot& type = *slot.parent();
  const auto [value, binding] = describer.resolver().resolve({&type}, slot.name());
  if (binding == nullptr) return {};
  Draft draft = describer.describe(value);
  if (value.slot != &slot) {
    // Of another name's value, only what it is carries over.
    if (draft.member.kind == Member::Kind::kAttribute && !is_property(draft.member) &&
        (value.slot == nullptr || value.slot->parent() != &type))
      draft.facts.origin.clear();
    if (draft.member.form == Member::Form::kEnumMember) draft.facts.value.clear();
    if (binding->annotation != nullptr)
      describer.annotate(draft, {&type, binding->order}, *binding->annotation);
    describer.add_stub(draft, slot);
  }
  draft.facts.doubtful =
      binding->branch.outdated || binding->branch.typing_only || (slot.in_stub() && has_class_in_code(type));
  describer.add_variants(draft, value, slot.name(), true);
  return as_member(std::move(draft), type, slot.name());
}

Described read_member(Slot& slot) { return describe_member(slot, nullptr); }

}  // namespace

bool is_public_member(std::string_view name) {
  if (!name.starts_with('_')) return name != kAnyName && name != kStarName;
  if (!is_special_name(name)) return false;
  std::string_view word = name.substr(2, name.size() - 4);
  if (is_one_of(word, {"call",     "len",     "length_hint", "iter",    "next",    "reversed",
                       "contains", "getitem", "setitem",     "delitem", "missing", "class_getitem",
                       "getattr",  "enter",   "exit",        "aenter",  "aexit",   "await",
                       "aiter",    "anext",   "get",         "set",     "delete",  "set_name",
                       "fspath",   "bool",    "int",         "float",   "complex", "index",
                       "bytes",    "neg",     "pos",         "abs",     "invert",  "round",
                       "trunc",    "floor",   "ceil",        "lt",      "le",      "gt",
                       "ge",       "eq",      "format",      "repr",    "str",     "rshift"}))
    return true;
  if (word.starts_with('r') || word.starts_with('i')) word.remove_prefix(1);
  return is_one_of(word, {"add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "divmod", "pow",
                          "lshift", "rshift", "and", "xor", "or"});
}

Described as_member(Draft draft, Slot& type, std::string_view name) {
  Facts& facts = draft.facts;
  const std::string owner = type.path();
  const std::string path = owner + "." + std::string(name);
  if (draft.is_callable()) as_method(draft, name);
  // The class has chosen it, wherever it comes from, and may as well choose another sort of value.
  if (std::exchange(facts.foreign, false)) {
    draft.member.kind = Member::Kind::kAttribute;
    facts.unsettled = true;
  }
  if (draft.member.kind == Member::Kind::kClass || draft.member.kind == Member::Kind::kModule) {
    if (facts.origin != path) facts.see = facts.origin;
  } else if (parent_of(facts.origin) != owner) {
    facts.origin = path;
  }

  if (facts.abstract) {
    const Lineage& lineage = lineage_of(type);
    facts.abstract = lineage.checks_abstract || lineage.has_unknown;
  }
  facts.unlisted = facts.unlisted || (!is_public_member(name) && !is_constructor_name(name));
  return {finish(std::move(draft), name)};
}

SharedMember as_inherited_by(Slot& type, const SharedMember& member) {
  if (!member->facts().forwarded) return member;
  const std::vector<Ancestor>& order = lineage_of(type).order;
  const auto defines = [&](const Ancestor& each) {
    return each.own != nullptr && each.own->path() == parent_of(member->facts().origin);
  };
  const auto definer = std::ranges::find_if(order, defines);
  if (definer == order.begin() || definer == order.end()) return member;
  const SharedMember seen = describe_member((*definer->own)[member->name], &type).member;
  return seen != nullptr && seen->signature != member->signature ? seen : member;
}

const Described& member_at(Slot& name) { return name.ask<read_member>(); }

}  // namespace gitapi::python::names
