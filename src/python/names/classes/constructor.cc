#include "python/names/classes/constructor.h"

#include <algorithm>
#include <utility>

#include "gitapi/model/limits.h"
#include "python/names/classes/declared.h"
#include "python/names/classes/members.h"
#include "python/names/resolve/lineage.h"

namespace gitapi::python::names {
namespace {

Described as_constructor(const Described& method, Slot& owner) {
  const Facts& facts = method.member->facts();
  if (method.member->name == "__init__" && method.member->kind == Member::Kind::kCallable &&
      facts.deprecated.empty())
    return method;
  Draft draft = draft_of(*method.member);
  if (!draft.is_callable()) draft = {.member = {.kind = Member::Kind::kCallable}};
  draft.facts.binding = Binding::kInstance;
  draft.facts.origin = owner.path() + ".__init__";
  draft.facts.deprecated.clear();  // the class says so itself
  draft.typing.call.result = nullptr;
  return {finish(std::move(draft), "__init__")};
}

// One that is not the package's own: it takes nothing, or what it takes is hidden.
Described outside_constructor(bool is_hidden) {
  Draft draft{.member = {.kind = Member::Kind::kCallable}};
  if (!is_hidden) draft.member.signature = Boxed(Signature{.params = {{.name = "self"}}});
  draft.facts.binding = Binding::kInstance;
  draft.facts.foreign = true;
  return {finish(std::move(draft), "__init__")};
}

// A field that is declared again keeps its place, except in attrs.
std::vector<const Field*> all_fields(Slot& type) {
  const Model::Sort sort = declared_by(type).model.sort;
  const std::vector<Ancestor>& order = lineage_of(type).order;
  std::vector<const Field*> fields;
  for (std::size_t i = sort == Model::Sort::kNamedTuple ? 1 : order.size(); i-- > 0;) {
    if (order[i].own == nullptr) continue;
    const Declared& declared = declared_by(*order[i].own);
    for (const Field& field : declared.fields) {
      if (fields.size() > kMaxParameters) return fields;
      const auto known = std::ranges::find(fields, field.name, &Field::name);
      if (known != fields.end() && sort != Model::Sort::kAttrs) {
        *known = &field;
        continue;
      }
      if (known != fields.end()) fields.erase(known);
      fields.push_back(&field);
    }
  }
  return fields;
}

Described generated_constructor(Slot& type) {
  const std::vector<const Field*> fields = all_fields(type);
  Draft draft{.member = {.kind = Member::Kind::kCallable}};
  Signature signature{.params = {{.name = "self"}}};
  for (const Field* field : fields) {
    if (field->parameter.empty()) continue;
    signature.params.push_back({.name = field->parameter, .default_value = field->default_value});
    if (field->is_keyword_only) signature.params.back().passing = Parameter::Passing::kByKeyword;
    // The type of a field that can be set is judged both ways already.
    const bool is_judged = field->is_stored && !field->is_read_only && !field->name.starts_with('_');
    if (field->type != nullptr && !is_judged) draft.typing.call.params.emplace(field->parameter, field->type);
  }
  sort_keywords(signature);
  if (fields.size() <= kMaxParameters) draft.member.signature = Boxed(std::move(signature));
  draft.facts.binding = Binding::kInstance;
  draft.facts.origin = type.path() + ".__init__";
  return {finish(std::move(draft), "__init__")};
}

bool takes_only_any_keyword(const Member& init) {
  return init.signature && init.signature->params.size() == 1 && !init.signature->kwargs.empty();
}

// The metaclass comes first, and then the first __init__ and the first __new__. Of these, the first counts
// that takes more than any arguments at all.
class ConstructorFinder {
 public:
  explicit ConstructorFinder(Slot& type) : type_(type) {}

  Described find() {
    const Lineage& lineage = lineage_of(type_);
    if (lineage.is_typed_dict) return outside_constructor(true);
    if (Slot* owner =
            lineage.metaclass != nullptr ? lineage_of(*lineage.metaclass).find("__call__") : nullptr) {
      const SharedMember call = declared_by(*owner).find("__call__");
      if (call != nullptr && !has_hidden_signature(*call, true)) return as_constructor({call}, *owner);
    }
    for (const Ancestor& each : lineage.order) {
      if (each.own != nullptr ? consider_own(*each.own) : consider_outside(each)) return std::move(best_);
    }
    return best_.member != nullptr ? std::move(best_) : outside_constructor(lineage.has_unknown);
  }

 private:
  // Gives whether the search is over.
  bool consider(Described candidate, bool& has_seen) {
    if (std::exchange(has_seen, true)) return false;
    const bool tells = !has_hidden_signature(*candidate.member, true);
    if (tells || best_.member == nullptr) best_ = std::move(candidate);
    return tells;
  }

  bool consider_own(Slot& type) {
    const Declared& declared = declared_by(type);
    const Model& model = declared.model;
    const SharedMember& init = declared.init.member;
    const bool passes_fields =
        init != nullptr && model.sort == Model::Sort::kPydantic && takes_only_any_keyword(*init);
    if (init != nullptr && !passes_fields &&
        consider(as_constructor({as_inherited_by(type_, init)}, type), has_init_))
      return true;
    if (declared.maker.member != nullptr && consider(as_constructor(declared.maker, type), has_maker_))
      return true;
    if (model && model.has_init)
      return consider(type.ask<generated_constructor>(),
                      model.sort == Model::Sort::kNamedTuple ? has_maker_ : has_init_);
    return declared.may_gain_init && consider(outside_constructor(true), has_init_);
  }

  bool consider_outside(const Ancestor& type) {
    if (type.standard == nullptr)
      return type.foreign != "typing.Protocol" && consider(outside_constructor(true), has_init_);
    const std::vector<SharedMember>& members = type.standard->members;
    return !members.empty() && members[0]->name == "__init__" && consider({members[0]}, has_init_);
  }

  Slot& type_;
  Described best_;
  bool has_init_ = false;
  bool has_maker_ = false;
};

Described read_constructor(Slot& type) { return ConstructorFinder(type).find(); }

}  // namespace

const Described& constructor_of(Slot& type) { return type.ask<read_constructor>(); }

}  // namespace gitapi::python::names
