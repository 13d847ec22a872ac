#include "python/names/classes/declared.h"

#include <algorithm>
#include <map>
#include <set>

#include "gitapi/python/api/operators.h"
#include "python/names/classes/decorated.h"
#include "python/names/classes/enums.h"
#include "python/names/classes/members.h"
#include "python/names/resolve/hooks.h"
#include "python/names/resolve/lineage.h"
#include "python/names/resolve/word_lists.h"
#include "python/names/values/inference.h"

namespace gitapi::python::names {
namespace {

using Form = Member::Form;

bool binds_to_class(const NameBinding& method) {
  return std::ranges::any_of(method.definition().decorators,
                             [](const Expr& each) { return each.is_name("classmethod"); }) ||
         is_one_of(method.name, {"__init_subclass__", "__class_getitem__"});
}

// Without a value on the class, an instance has one only if the statement always runs.
bool shows_set_by_init(const syntax::Store& store, const Member* known) {
  if (known == nullptr || known->form == Form::kInstanceAttribute) return !store.in_block;
  return known->kind == Member::Kind::kAttribute && known->form == Form::kValue;
}

class ClassReader {
 public:
  explicit ClassReader(Slot& slot)
      : slot_(slot),
        type_(class_defined_by(describer_.resolver(), slot)),
        is_thorough_(slot.module().program().is_thorough()) {}

  Declared read() {
    if (!type_) return {};
    declared_.model = model_of(describer_.resolver(), type_);
    declared_.fields = fields_of(describer_, type_, declared_.model);
    add_body();
    add_attachments();
    add_fields();
    add_slots();
    add_stores();
    add_stub();
    add_generated();
    add_decorations();
    add_served();
    if (lineage_of(slot_).is_enum()) add_enum_values();
    declared_.members.reserve(members_.size());
    for (auto& [name, member] : members_) declared_.members.push_back(std::move(member));
    return std::move(declared_);
  }

 private:
  bool is_wanted(std::string_view name) const {
    return is_public_member(name) ||
           (is_thorough_ && name.starts_with('_') && !is_constructor_name(name) && name != "__hash__");
  }

  const Member* find(std::string_view name) const {
    const auto found = members_.find(name);
    return found != members_.end() ? found->second.member.get() : nullptr;
  }

  void keep(const Described& described) {
    if (described.member == nullptr) return;
    const Member& member = *described.member;
    members_.erase(member.name);
    members_.emplace(member.name, described);
  }

  void put(Draft draft, const std::string& name) { keep(as_member(std::move(draft), slot_, name)); }

  // An attribute that keeps the type which an annotation of the same name gave it.
  Draft state(Form form, std::string_view name) const {
    Draft draft = attribute_draft(form);
    if (const Member* known = find(name)) {
      draft.typing.value = known->typing().value;
      draft.facts.final = known->facts().final;
    }
    return draft;
  }

  void add_body() {
    for (const Bindings group : slot_.scope().groups()) {
      const std::string_view name = group[0].name;
      if (is_wanted(name)) keep(member_at(slot_[name]));
      if (is_constructor_name(name))
        (name == "__init__" ? declared_.init : declared_.maker) = member_at(slot_[name]);
      if (name == "__hash__")
        declared_.hash = group.back().assigns_none() ? Declared::Hash::kNone : Declared::Hash::kOwn;
      if (name == "__eq__") declared_.hash = Declared::Hash::kNone;
      declared_.is_open = declared_.is_open || name == kAnyName;
      declared_.has_setattr = declared_.has_setattr || name == "__setattr__";
    }
  }

  // `Cart.total = property(...)` below the class.
  void add_attachments() {
    for (const NameBinding& binding : slot_.bindings()) {
      if (!binding.is(BindingKind::kAttachment)) continue;
      declared_.is_open = declared_.is_open || binding.word.empty();
      if (binding.word.empty() || !is_wanted(binding.word)) continue;
      const Site site{slot_.parent(), binding.order};
      put(binding.value != nullptr ? describer_.describe(site, *binding.value) : unsettled_draft(),
          std::string(binding.word));
    }
  }

  void add_fields() {
    const bool are_keys = declared_.model.sort == Model::Sort::kTypedDict;
    for (const Field& field : declared_.fields) {
      const Member* known = find(field.name);
      if (!is_wanted(field.name) ||
          (known != nullptr && is_property(*known) && known->form == Form::kProperty))
        continue;
      if (!field.is_stored) {
        members_.erase(field.name);
        continue;
      }
      Draft draft = attribute_draft(are_keys ? Form::kKey : Form::kField);
      draft.typing.value = field.type;
      draft.facts.read_only = field.is_read_only;
      draft.facts.required = field.is_required;
      put(std::move(draft), field.name);
    }
  }

  void add_slots() {
    const Value slots = describer_.resolver().resolve({&slot_}, "__slots__").value;
    declared_.has_slots = declared_.model.has_slots;
    if (!slots) return;
    const WordList names = words_of(describer_.resolver(), slots);
    declared_.has_slots = !names.words.contains("__dict__");
    for (const std::string& name : names.words) {
      const Member* known = find(name);
      if (is_wanted(name) && !is_special_name(name) && (known == nullptr || known->form == Form::kAnnotation))
        put(state(Form::kField, name), name);
    }
  }

  void add_store(const NameBinding& method, const syntax::Store& store) {
    const Member* known = find(store.name);
    const bool lacks_type =
        known != nullptr && known->kind == Member::Kind::kAttribute && known->typing().value == nullptr;
    const bool is_new = known == nullptr || (known->form == Form::kAnnotation && !binds_to_class(method));
    const bool may_guess = is_thorough_ && lacks_type && known->typing().inferred == nullptr;
    const bool marks = is_constructor_name(method.name) && shows_set_by_init(store, is_new ? nullptr : known);
    if (!is_wanted(store.name) || is_special_name(store.name) ||
        (!is_new && !(lacks_type && store.annotation) && !may_guess && !marks))
      return;
    Draft draft = is_new ? state(Form::kInstanceAttribute, store.name) : draft_of(*known);
    draft.facts.set_by_init = draft.facts.set_by_init || marks;
    if (is_new) draft.facts.unlisted = binds_to_class(method);
    if (draft.typing.value == nullptr && store.annotation)
      describer_.annotate(draft, {&slot_}, store.annotation);
    if (draft.typing.value == nullptr && is_thorough_)
      draft.typing.inferred = infer_stored({ValueKind::kFunction, &slot_[method.name], &method}, store.value);
    put(std::move(draft), std::string(store.name));
  }

  void add_stores_of_helpers(const NameBinding& constructor) {
    for (const std::string_view name : constructor.facts->helpers) {
      const Value helper = describer_.resolver().lookup(type_.site().for_body(), name);
      if (!helper.is(ValueKind::kFunction)) continue;
      for_each_store(*helper.binding, [&](const syntax::Store& store) {
        add_store(constructor, {.name = store.name, .in_block = store.in_block});
      });
    }
  }

  void add_stores() {
    for (const bool on_class : {false, true}) {
      for (const NameBinding& method : slot_.scope().bindings) {
        if (!method.is(BindingKind::kFunction) || binds_to_class(method) != on_class) continue;
        const auto is_static = [](const Expr& each) { return each.is_name("staticmethod"); };
        if (method.name != "__new__" && std::ranges::any_of(method.definition().decorators, is_static))
          continue;
        declared_.stores_any = declared_.stores_any || (method.facts != nullptr && method.facts->stores_any);
        for_each_store(method, [&](const syntax::Store& store) { add_store(method, store); });
        if (method.facts != nullptr) add_stores_of_helpers(method);
      }
    }
  }

  // A stub has the types of instance attributes, and the members that the code makes out of sight.
  void add_stub() {
    Slot* twin = stub_twin(slot_);
    if (twin == nullptr) return;
    const Lineage& lineage = lineage_of(slot_);
    const bool may_have_more =
        declared_.is_open || hook_of(slot_).is_open || lineage.has_unknown || lineage.metaclass != nullptr;
    for (const Bindings group : twin->scope().groups()) {
      const std::string name(group[0].name);
      const Member* known = find(name);
      if (!is_wanted(name) ||
          (known != nullptr && (!is_instance_state(*known) || known->typing().value != nullptr)))
        continue;
      const Described& stub = member_at((*twin)[name]);
      if (stub.member == nullptr) continue;
      if (known == nullptr) {
        if (may_have_more || stub.member->form == Form::kAnnotation) keep(stub);
      } else {
        Draft draft = draft_of(*known);
        draft.typing.value = stub.member->typing().value;
        put(std::move(draft), name);
      }
    }
  }

  void add_operator(const std::string& name, std::size_t operands) {
    if (find(name) != nullptr) return;
    Signature signature{.params = {{.name = "self"}, {.name = "other"}}};
    signature.params.resize(1 + operands);
    put({.member = {.kind = Member::Kind::kCallable, .signature = Boxed(std::move(signature))},
         .is_function = true},
        name);
  }

  void add_generated() {
    const Model& model = declared_.model;
    bool is_ordered = model && model.has_order;
    for (const Expr& decorator :
         type_.assigned() == nullptr ? type_.binding->definition().decorators : List<Expr>()) {
      const Value value = describer_.resolver().evaluate(
          type_.site(), decorator.is(ExprKind::kCall) ? decorator[0] : decorator);
      is_ordered = is_ordered || value.is_foreign("functools.total_ordering");
      declared_.is_final = declared_.is_final || value.is_foreign("typing.final");
      const bool is_standard =
          value.is(ValueKind::kForeign) && is_standard_module(value.name.substr(0, value.name.find('.')));
      declared_.may_gain_init =
          declared_.may_gain_init ||
          (!model && !is_standard && std::ranges::any_of(slot_.scope().bindings, [](const NameBinding& each) {
            return each.is(BindingKind::kDeclaration);
          }));
    }
    for (const char* name : {"__lt__", "__le__", "__gt__", "__ge__"}) {
      if (is_ordered) add_operator(name, 1);
    }
    if (!model || !model.has_eq) return;
    add_operator("__eq__", 1);
    if (declared_.hash != Declared::Hash::kOwn)
      declared_.hash = model.is_frozen || model.has_hash ? Declared::Hash::kOwn : Declared::Hash::kNone;
  }

  // It can be reached, and nothing shows what it is.
  void add_unseen(const std::string& name, const std::string& deprecated = {}) {
    if (find(name) != nullptr || !is_wanted(name)) return;
    Draft draft = unsettled_draft();
    draft.facts.unlisted = true;
    draft.facts.deprecated = deprecated;
    put(std::move(draft), name);
  }

  void add_decorations() {
    for (const std::string& name : names_set_by_decorators(describer_.resolver(), type_)) add_unseen(name);
  }

  void add_served() {
    const Hook& hook = hook_of(slot_);
    declared_.is_open = declared_.is_open || hook.is_open;
    declared_.patterns = hook.patterns;
    for (const auto& [name, served] : hook.served) {
      if (!is_special_name(name)) add_unseen(name, served.deprecated);
    }
  }

  void add_enum_values() {
    for (auto& [name, value] : enum_values(describer_.resolver(), type_)) {
      const Member* known = find(name);
      if (!is_wanted(name) || (known != nullptr && known->kind != Member::Kind::kAttribute)) continue;
      Draft draft = attribute_draft(Form::kEnumMember, "enum " + slot_.name());
      if (known != nullptr) draft.facts.origin = known->facts().origin;
      draft.facts.value = std::move(value);
      put(std::move(draft), name);
    }
  }

  Describer describer_;
  Slot& slot_;
  Value type_;
  bool is_thorough_;
  std::map<std::string_view, Described> members_;  // each key is its member's own name
  Declared declared_;
};

Declared read_declared(Slot& type) { return ClassReader(type).read(); }

}  // namespace

SharedMember Declared::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(
      members, name, {}, [](const Described& each) { return std::string_view(each.member->name); });
  return found != members.end() && found->member->name == name ? found->member : nullptr;
}

const Declared& declared_by(Slot& type) { return type.ask<read_declared>(); }

}  // namespace gitapi::python::names
