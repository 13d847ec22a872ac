#include "python/names/classes/whole_class.h"

#include <algorithm>
#include <span>

#include "gitapi/python/api/operators.h"
#include "python/names/classes/constructor.h"
#include "python/names/classes/declared.h"
#include "python/names/classes/members.h"
#include "python/names/classes/setting.h"
#include "python/names/resolve/lineage.h"
#include "python/names/values/types.h"

namespace gitapi::python::names {
namespace {

using MemberList = std::vector<SharedMember>;

// An annotation or an assignment in a subclass does not hide what a base really holds.
int firmness(const Member& member) {
  if (member.form == Member::Form::kAnnotation || (member.facts().unsettled && member.facts().unlisted))
    return 0;
  return member.form != Member::Form::kInstanceAttribute ? 3 : member.facts().unlisted ? 1 : 2;
}

SharedMember with_type_of(const Member& member, const Member& typed) {
  Draft draft = draft_of(member);
  draft.typing.value = typed.typing().value;
  return finish(std::move(draft), member.name);
}

// The nearest annotation gives the type, whichever class holds the value.
SharedMember overriding(const SharedMember& inherited, const SharedMember& own) {
  // A method that is declared again for checkers is still the base's.
  if (own->facts().doubtful && own->kind == Member::Kind::kCallable && inherited->kind == own->kind) {
    Draft draft = draft_of(*inherited);
    draft.typing = own->typing();
    return finish(std::move(draft), own->name);
  }
  const bool are_attributes = inherited->kind == Member::Kind::kAttribute &&
                              own->kind == Member::Kind::kAttribute && !inherited->facts().foreign;
  const bool is_typed = own->typing().value != nullptr;
  if (firmness(*own) < firmness(*inherited))
    return are_attributes && is_typed ? with_type_of(*inherited, *own) : inherited;
  if (!are_attributes || is_typed || own->form == Member::Form::kProperty) return own;
  if (own->form == inherited->form && own->form == Member::Form::kInstanceAttribute &&
      firmness(*own) == firmness(*inherited))
    return inherited;
  return inherited->typing().value != nullptr ? with_type_of(*own, *inherited) : own;
}

template <typename Own, typename Get>
MemberList overlaid(const MemberList& inherited, const Own& own, const Get& get) {
  MemberList members;
  members.reserve(inherited.size() + own.size());
  auto below = inherited.begin();
  for (const auto& each : own) {
    const SharedMember& member = get(each);
    while (below != inherited.end() && (*below)->name < member->name) members.push_back(*below++);
    const bool overrides = below != inherited.end() && (*below)->name == member->name;
    members.push_back(overrides ? overriding(*below++, member) : member);
  }
  members.insert(members.end(), below, inherited.end());
  return members;
}

struct Inherited {
  MemberList members;  // by name, without a constructor

  // A subclass often overrides just what has changed in its base.
  bool operator==(const Inherited& other) const { return is_equal(members, other.members); }
};

Inherited read_inherited(Slot& type) {
  const Lineage& lineage = lineage_of(type);
  const std::span<const Ancestor> order = lineage.order;
  // Most of the order is usually that of one ancestor, whose members are merged already.
  std::size_t rest = 1;
  while (rest < order.size() &&
         (order[rest].own == nullptr ||
          !std::ranges::equal(order.subspan(rest), lineage_of(*order[rest].own).order)))
    ++rest;
  MemberList merged;
  const MemberList* members = rest < order.size() ? &order[rest].own->ask<read_inherited>().members : &merged;
  while (rest-- > 0) {
    const Ancestor& each = order[rest];
    if (each.own != nullptr) {
      merged = overlaid(*members, declared_by(*each.own).members,
                        [](const Described& member) -> const SharedMember& { return member.member; });
      members = &merged;
    } else if (each.standard != nullptr && !lineage.is_typed_dict) {
      MemberList own = each.standard->members;
      std::erase_if(own, [](const SharedMember& member) { return member->name == "__init__"; });
      std::ranges::sort(own, {}, &Member::name);
      merged = overlaid(*members, own, std::identity());
      members = &merged;
    }
  }
  return {std::move(merged)};
}

// A class whose instances cannot be hashed has a __hash__ that is None.
Described read_lost_hash(Slot& type) {
  const Lineage& lineage = lineage_of(type);
  for (const Ancestor& each : lineage.order) {
    const Declared::Hash hash =
        each.own != nullptr ? declared_by(*each.own).hash : Declared::Hash::kInherited;
    if (hash == Declared::Hash::kOwn || lineage.is_typed_dict) break;
    if (hash == Declared::Hash::kInherited && (each.standard == nullptr || !each.standard->is_unhashable))
      continue;
    Draft draft = attribute_draft(Member::Form::kValue, "NoneType");
    draft.facts.origin = (each.own != nullptr ? *each.own : type).path() + ".__hash__";
    return {finish(std::move(draft), "__hash__")};
  }
  return {};
}

// They can be reached through the class.
struct MetaclassMembers {
  MemberList members;
};

MetaclassMembers read_metaclass_members(Slot& metaclass) {
  MetaclassMembers found;
  for (const SharedMember& member : metaclass.ask<read_inherited>().members) {
    if (member->name.starts_with('_') || member->facts().foreign || member->form == Member::Form::kAnnotation)
      continue;
    Draft draft = draft_of(*member);
    draft.facts.unlisted = true;
    if (draft.facts.binding == Binding::kInstance) draft.facts.binding = Binding::kClass;
    found.members.push_back(finish(std::move(draft), member->name));
  }
  return found;
}

// A private base has no finding of its own when it gives another argument to a generic one.
void add_bases_behind_private_ones(const Lineage& lineage, std::vector<SharedType>& bases) {
  for (const Ancestor& each : std::span(lineage.order).subspan(1)) {
    if (each.own == nullptr ||
        (!each.own->name().starts_with('_') && !contains(each.own->module().name(), "._")))
      continue;
    const Generics& generics = generics_of(*each.own);
    if (generics.bases.empty()) continue;
    const auto use = std::ranges::find(bases, each.own->path(), &Type::name);
    const TypeValues values = values_for(generics.parameters, use != bases.end() ? **use : Type());
    for (const SharedType& base : generics.bases) {
      if (std::ranges::count(bases, base->name, &Type::name) > 0) continue;
      if (SharedType type = unless_too_large(substituted(base, values))) bases.push_back(std::move(type));
    }
  }
}

Traits read_traits(Slot& type) {
  const Lineage& lineage = lineage_of(type);
  Traits traits{.final = declared_by(type).is_final,
                .slots = !lineage.has_unknown,
                .unknown_base = lineage.has_unknown};
  traits.sort = lineage.is_typed_dict ? Traits::Sort::kTypedDict
                : lineage.is_protocol ? Traits::Sort::kProtocol
                                      : Traits::Sort::kPlain;
  for (const Ancestor& each : lineage.order) {
    if (each.standard != nullptr) traits.slots = traits.slots && each.standard->has_slots;
    if (each.own == nullptr) continue;
    const Declared& declared = declared_by(*each.own);
    traits.slots = traits.slots && declared.has_slots;
    traits.open = traits.open || declared.is_open;
    traits.patterns.insert(traits.patterns.end(), declared.patterns.begin(), declared.patterns.end());
    traits.open_state = traits.open_state || declared.stores_any;
    if (declared.model.sort != Model::Sort::kNamedTuple || traits.sort == Traits::Sort::kNamedTuple) continue;
    traits.sort = Traits::Sort::kNamedTuple;
    for (const Field& field : declared.fields) traits.fields.push_back(field.name);
  }
  Slot* twin = stub_twin(type);
  const bool is_typed_by_stub =
      twin != nullptr && generics_of(type).parameters.empty() && class_among(twin->bindings());
  const Generics& generics = generics_of(is_typed_by_stub ? *twin : type);
  traits.generic_in_stub = is_typed_by_stub && !generics.parameters.empty();
  traits.type_parameters = generics.parameters;
  traits.generic_bases = generics.bases;
  add_bases_behind_private_ones(lineage, traits.generic_bases);
  return traits;
}

void insert_member(const SharedMember& member, Namespace& space) {
  if (member == nullptr || space.find_reachable(member->name) != nullptr) return;
  std::vector<PlacedMember>& list = member->facts().unlisted ? space.unlisted_members : space.members;
  const auto name_of = [](const PlacedMember& each) { return std::string_view(each.member->name); };
  list.insert(std::ranges::lower_bound(list, member->name, {}, name_of), {member});
}

void freeze_if_forbidden(const Lineage& lineage, Namespace& space) {
  const auto has_hook = [](const Ancestor& each) {
    return each.own != nullptr && declared_by(*each.own).has_setattr;
  };
  if (std::ranges::none_of(lineage.order, has_hook) || !forbids_setting(lineage)) return;
  for (PlacedMember& placed : space.members) {
    if (!is_instance_state(*placed.member)) continue;
    Draft draft = draft_of(*placed.member);
    draft.facts.read_only = true;
    placed.member = finish(std::move(draft), placed.member->name);
  }
}

MadeNamespace read_whole_class(Slot& type) {
  const Lineage& lineage = lineage_of(type);
  Namespace space{
      .path = type.path(), .body = Namespace::Body::kClass, .known = kKnownFromSource, .unlisted = true};
  space.lineage.reserve(lineage.order.size());
  for (const Ancestor& each : lineage.order) {
    if (each.standard == nullptr || each.standard->name != "enum.ReprEnum")
      space.lineage.push_back(each.name());
  }
  const MemberList& members = type.ask<read_inherited>().members;
  space.members.reserve(members.size() + 2);
  for (const SharedMember& member : members) {
    // `__iter__ = None` takes the operation away.
    if (member->name.starts_with("__") && member->type == "NoneType" && is_special_name(member->name))
      continue;
    (member->facts().unlisted ? space.unlisted_members : space.members)
        .push_back({as_inherited_by(type, member)});
  }
  freeze_if_forbidden(lineage, space);
  if (!lineage.is_enum()) insert_member(constructor_of(type).member, space);
  insert_member(type.ask<read_lost_hash>().member, space);
  if (lineage.metaclass != nullptr) {
    for (const SharedMember& member : lineage.metaclass->ask<read_metaclass_members>().members)
      insert_member(member, space);
  }
  space.more = Boxed(read_traits(type));
  return {std::make_shared<const Namespace>(std::move(space))};
}

NestedClasses read_classes_inside(Slot& type) {
  NestedClasses classes;
  for (const Bindings group : type.scope().groups()) {
    const bool may_be_class = std::ranges::any_of(group, [](const NameBinding& each) {
      return each.is(BindingKind::kClass) || (each.value != nullptr && each.value->is(ExprKind::kCall));
    });
    Resolver resolver;
    if (may_be_class && class_defined_by(resolver, type[group[0].name]))
      classes.emplace(group[0].name, &type[group[0].name]);
    for (const NameBinding& other : group) {
      if (!other.is(BindingKind::kClass) || &other == class_among(group)) continue;
      Slot& slot = slot_of_binding(type[other.name], other);
      classes.emplace(slot.name(), &slot);
    }
  }
  return classes;
}

NestedClasses read_nested_classes(Slot& type) {
  NestedClasses classes;
  const Lineage& lineage = lineage_of(type);
  for (const Ancestor& each : lineage.order) {
    if (each.own == nullptr) continue;
    for (const auto& [name, slot] : classes_inside(*each.own)) {
      if (!name.starts_with('_') && lineage.find(name) == each.own) classes.emplace(name, slot);
    }
  }
  return classes;
}

}  // namespace

const MadeNamespace& whole_class(Slot& type) { return type.ask<read_whole_class>(); }
const NestedClasses& classes_inside(Slot& type) { return type.ask<read_classes_inside>(); }
const NestedClasses& nested_classes(Slot& type) { return type.ask<read_nested_classes>(); }

}  // namespace gitapi::python::names
