#include "python/names/classes/model.h"

#include <algorithm>

#include "python/names/resolve/lineage.h"
#include "python/names/values/literals.h"

namespace gitapi::python::names {
namespace {

using Sort = Model::Sort;

void apply_options(List<Expr> options, Model& model) {
  model.has_init = flag_among(options, "init", model.has_init);
  model.has_eq = flag_among(options, "eq", flag_among(options, "cmp", model.has_eq));
  model.has_order = model.has_eq && flag_among(options, "order", model.has_order);
  model.has_hash = flag_among(options, "unsafe_hash", flag_among(options, "hash", model.has_hash));
  model.has_slots = flag_among(options, "slots", model.has_slots);
  model.is_frozen = flag_among(options, "frozen", model.is_frozen);
  model.is_keyword_only = flag_among(options, "kw_only", model.is_keyword_only);
  model.counts_annotations = flag_among(options, "auto_attribs", model.counts_annotations);
}

// The arguments that `**` makes of a dict whose keys are words. Empty for any other value.
std::vector<Expr> entries_as_keywords(const Value& table) {
  const Expr* assigned = table.is(ValueKind::kData) ? table.assigned() : nullptr;
  if (assigned == nullptr || is_changed_later(*table.slot)) return {};
  const bool is_call = called_name(*assigned) == "dict";
  if (!is_call && !assigned->is(ExprKind::kDict)) return {};
  std::vector<Expr> keywords;
  for (const Expr& each : assigned->items.from(is_call)) {
    const std::string_view key =
        each.is(ExprKind::kPair) && each[0].is(ExprKind::kString) ? each[0].text : "";
    const bool is_quoted = key.size() > 2 && key.front() == key.back();
    if (!is_quoted && !each.is(ExprKind::kKeyword)) return {};
    keywords.push_back(is_quoted ? Expr{.kind = ExprKind::kKeyword,
                                        .text = key.substr(1, key.size() - 2),
                                        .items = each.items.from(1)}
                                 : each);
  }
  return keywords;
}

Model transform_among(List<Expr> decorators) {
  for (const Expr& decorator : decorators) {
    if (!is_one_of(called_name(decorator), {"dataclass_transform", "__dataclass_transform__"})) continue;
    const List<Expr> options = arguments_of(decorator);
    Model model{.sort = Sort::kDataclass,
                .has_eq = flag_among(options, "eq_default", true),
                .has_order = flag_among(options, "order_default", false),
                .is_frozen = flag_among(options, "frozen_default", false),
                .is_keyword_only = flag_among(options, "kw_only_default", false)};
    if (const Expr* specifiers = keyword_argument(options, "field_specifiers")) {
      for (const Expr& each : specifiers->items) model.specifiers.emplace_back(last_name(each));
    }
    return model;
  }
  return {};
}

// It may stand on any overload of a function.
Model read_transform(Slot& slot) {
  for (const NameBinding& binding : slot.bindings()) {
    if (binding.kind > BindingKind::kClass) continue;
    if (Model model = transform_among(binding.definition().decorators)) return model;
  }
  return {};
}

Model known_decorator(const std::string& name) {
  const std::string_view top = std::string_view(name).substr(0, name.find('.'));
  const std::string_view word = last_part(name);
  if (word == "dataclass" && (top == "dataclasses" || top == "pydantic"))
    return {.sort = Sort::kDataclass, .specifiers = {"field", "Field"}};
  if (top != "attr" && top != "attrs") return {};
  const bool is_old = is_one_of(word, {"s", "attrs", "attributes", "dataclass"});
  if (!is_old && !is_one_of(word, {"define", "mutable", "frozen"})) return {};
  return {.sort = Sort::kAttrs,
          .has_order = is_old,
          .has_slots = !is_old,
          .is_frozen = word == "frozen",
          .counts_annotations = !is_old || word == "dataclass",
          .specifiers = {"ib", "attrib", "attr", "field"}};
}

Model model_by_decorator(Resolver& resolver, const Site& site, const Expr& decorator) {
  const Resolver::Step step(resolver);
  if (!step) return {};
  List<Expr> options = arguments_of(decorator);
  const Expr* head = decorator.is(ExprKind::kCall) ? &decorator[0] : &decorator;
  if (called_name(decorator) == "partial" && !options.empty()) head = &options[0];
  const Value value = resolver.evaluate(site, *head);
  Model model = known_decorator(value.slot != nullptr ? value.slot->path() : value.name);
  if (!model && value.is(ValueKind::kFunction)) model = value.slot->ask<read_transform>();
  if (!model && value.is(ValueKind::kData) && value.assigned() != nullptr)
    model = model_by_decorator(resolver, value.site(), *value.assigned());
  if (!model) return model;
  apply_options(options, model);
  // `@dataclass(**SLOTS)`, for what only a new Python has.
  for (const Expr& option : options) {
    if (!option.is(ExprKind::kStarred) || is_changed_later(site.scope->top()[option[0].text])) continue;
    const std::vector<Expr> more = entries_as_keywords(resolver.evaluate(site, option[0]));
    apply_options({more.data(), more.size()}, model);
  }
  return model;
}

Model model_by_ancestor(const Lineage& lineage) {
  for (const Ancestor& each : std::span(lineage.order).subspan(1)) {
    if (each.own != nullptr) {
      if (const Model& model = each.own->ask<read_transform>()) return model;
    } else if (each.foreign == "msgspec.Struct") {
      return {.sort = Sort::kDataclass, .has_slots = true, .specifiers = {"field"}};
    } else if ((each.foreign.starts_with("pydantic") || each.foreign.starts_with("sqlmodel.")) &&
               is_one_of(last_part(each.foreign),
                         {"BaseModel", "BaseSettings", "GenericModel", "SQLModel"})) {
      return {.sort = Sort::kPydantic,
              .is_keyword_only = true,
              .optional_has_default = each.foreign.starts_with("pydantic.v1."),
              .specifiers = {"Field", "FieldInfo"}};
    }
  }
  if (lineage.metaclass == nullptr) return {};
  for (const Ancestor& each : lineage_of(*lineage.metaclass).order) {
    if (each.own != nullptr && each.own->ask<read_transform>()) return each.own->ask<read_transform>();
  }
  return {};
}

// `model_config = ConfigDict(frozen=True)`, in the class or above it.
bool is_frozen_by_config(const Lineage& lineage) {
  for (const Ancestor& each : lineage.order) {
    if (each.own == nullptr) continue;
    for (const NameBinding& config : (*each.own)["model_config"].bindings()) {
      const List<Expr> options = config.value != nullptr ? arguments_of(*config.value) : List<Expr>();
      if (keyword_argument(options, "frozen") != nullptr) return flag_among(options, "frozen", false);
    }
  }
  return false;
}

}  // namespace

const Expr* making_call(const Value& type) {
  if (type.assigned() != nullptr) return type.assigned();
  for (const Expr& base : type.binding->definition().bases) {
    if (is_one_of(called_name(base), {"namedtuple", "NamedTuple"})) return &base;
  }
  return nullptr;
}

Model model_of(Resolver& resolver, const Value& type) {
  const Lineage& lineage = lineage_of(*type.slot);
  if (lineage.is_typed_dict) return {.sort = Sort::kTypedDict, .has_init = false, .has_eq = false};
  if (lineage.is_named_tuple) {
    return {.sort = Sort::kNamedTuple,
            .has_eq = false,
            .has_slots = making_call(type) == type.assigned(),
            .is_frozen = true};
  }
  if (type.assigned() != nullptr) return {};
  for (const Expr& decorator : type.binding->definition().decorators) {
    if (Model model = model_by_decorator(resolver, type.site(), decorator)) return model;
  }
  Model model = model_by_ancestor(lineage);
  if (model.sort == Sort::kPydantic) model.is_frozen = is_frozen_by_config(lineage);
  if (model) apply_options(type.binding->definition().bases, model);
  return model;
}

}  // namespace gitapi::python::names
