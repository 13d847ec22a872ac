#include <algorithm>
#include <set>
#include <tuple>

#include "gitapi/python/syntax/spelling.h"
#include "python/names/classes/model.h"
#include "python/names/values/literals.h"

namespace gitapi::python::names {
namespace {

bool allows_none(const SharedType& type) {
  const auto is_none = [](const SharedType& each) { return each->kind == Type::Kind::kNone; };
  return type != nullptr && type->kind == Type::Kind::kUnion && std::ranges::any_of(type->arguments, is_none);
}

class FieldReader {
 public:
  FieldReader(Describer& describer, const Value& type, const Model& model)
      : describer_(describer), resolver_(describer.resolver()), type_(type), model_(model) {}

  std::vector<Field> from_call(const Expr& call) {
    std::vector<Field> fields;
    for (const auto& [name, annotation] : entries_of(resolver_, type_, call))
      fields.push_back(plain_field(type_.site(), name, annotation, arguments_of(call)));
    const Expr* defaults = keyword_argument(arguments_of(call), "defaults");
    if (defaults == nullptr) return fields;
    const bool are_listed = defaults->is(ExprKind::kTuple) || defaults->is(ExprKind::kList);
    for (std::size_t i = 1;
         i <= (are_listed ? std::min(fields.size(), defaults->items.size()) : fields.size()); ++i) {
      fields[fields.size() - i].default_value =
          are_listed ? spell_default(resolver_, type_.site(), (*defaults)[defaults->items.size() - i])
                     : "...";
    }
    return fields;
  }

  std::vector<Field> from_body() {
    std::vector<const NameBinding*> statements;
    for (const NameBinding& binding : type_.slot->scope().bindings) {
      const bool is_field = binding.annotation != nullptr && binding.stmt->is(StmtKind::kAnnotated)
                                ? model_.counts_annotations || specifier_of(binding) != nullptr
                                : model_.sort == Model::Sort::kAttrs && specifier_of(binding);
      if (is_field && binding.binds() && !binding.branch.typing_only) statements.push_back(&binding);
    }
    std::ranges::sort(statements, {}, &NameBinding::order);
    std::vector<Field> fields;
    std::set<std::string_view> seen;
    bool is_keyword_only = model_.is_keyword_only;
    for (const NameBinding* binding : statements) {
      const Site site{type_.slot, binding->order};
      const auto is_marked = [&](std::string_view word) {
        return binding->annotation != nullptr && has_qualifier(resolver_, site, *binding->annotation, word);
      };
      is_keyword_only = is_keyword_only || is_marked("KW_ONLY");
      const bool is_setting = model_.sort == Model::Sort::kPydantic &&
                              (binding->name.starts_with('_') || binding->name == "model_config");
      if (is_marked("KW_ONLY") || is_marked("ClassVar") || is_setting || !seen.insert(binding->name).second)
        continue;
      Field field = plain_field(site, std::string(binding->name), binding->annotation,
                                type_.binding->definition().bases);
      field.is_keyword_only = is_keyword_only;
      field.is_stored = !is_marked("InitVar");
      read_default(site, *binding, field);
      fields.push_back(std::move(field));
    }
    return fields;
  }

 private:
  Field plain_field(const Site& site, const std::string& name, const Expr* annotation, List<Expr> options) {
    Field field{.name = name, .parameter = name, .is_read_only = model_.is_frozen};
    if (annotation == nullptr) return field;
    field.type = describer_.types().read(site, *annotation);
    if (model_.sort != Model::Sort::kTypedDict) return field;
    const auto is_marked = [&](std::string_view word) {
      return has_qualifier(resolver_, site, *annotation, word);
    };
    field.is_required =
        flag_among(options, "total", true) ? !is_marked("NotRequired") : is_marked("Required");
    field.is_read_only = is_marked("ReadOnly");
    return field;
  }

  bool is_specifier(const Expr& expr) const {
    if (!expr.is(ExprKind::kCall)) return false;
    const Value callee = resolver_.evaluate(type_.site(), expr[0]);
    return std::ranges::count(model_.specifiers, called_name(expr)) > 0 ||
           std::ranges::count(model_.specifiers, callee.short_name()) > 0;
  }

  const Expr* specifier_of(const NameBinding& binding) const {
    if (binding.value != nullptr && is_specifier(*binding.value)) return binding.value;
    if (binding.annotation == nullptr || last_name(without_subscript(*binding.annotation)) != "Annotated")
      return nullptr;
    const List<Expr> notes = indices_of(*binding.annotation);
    const Expr* found = std::ranges::find_if(notes, [&](const Expr& each) { return is_specifier(each); });
    return found != notes.end() ? found : nullptr;
  }

  // `@name.default` on a method.
  bool has_default_method(std::string_view name) const {
    return std::ranges::any_of(type_.slot->scope().bindings, [&](const NameBinding& method) {
      return method.is(BindingKind::kFunction) &&
             std::ranges::any_of(method.definition().decorators, [&](const Expr& each) {
               return each.is(ExprKind::kAttribute) && each.text == "default" && each[0].is_name(name);
             });
    });
  }

  void read_default(const Site& site, const NameBinding& binding, Field& field) {
    const bool is_attrs = model_.sort == Model::Sort::kAttrs;
    if (is_attrs) field.parameter.erase(0, field.parameter.find_first_not_of('_'));
    const Expr* specifier = specifier_of(binding);
    const Expr* value = binding.value != specifier ? binding.value : nullptr;
    const List<Expr> options = specifier != nullptr ? arguments_of(*specifier) : List<Expr>();
    const bool takes_default_first =
        specifier != nullptr && (is_attrs || called_name(*specifier).starts_with("Field"));
    if (value == nullptr)
      value = takes_default_first ? argument_at(options, 0, "default") : keyword_argument(options, "default");
    if (value != nullptr && specifier != nullptr && is_constant(*value, "...")) value = nullptr;

    if (keyword_argument(options, "default_factory") != nullptr ||
        keyword_argument(options, "factory") != nullptr ||
        (value != nullptr && called_name(*value) == "Factory") ||
        (is_attrs && specifier != nullptr && has_default_method(binding.name))) {
      field.default_value = "<factory>";
    } else if (value != nullptr) {
      field.default_value = spell_default(resolver_, site, *value);
    } else if (model_.optional_has_default && allows_none(field.type)) {
      field.default_value = "None";
    }
    field.is_keyword_only = flag_among(options, "kw_only", field.is_keyword_only);
    const Expr* alias = keyword_argument(options, "alias");
    if (alias != nullptr && alias->is(ExprKind::kString)) field.parameter = syntax::string_value(*alias);
    if (!flag_among(options, "init", true)) field.parameter.clear();
    if (const Expr* type = keyword_argument(options, "type");
        type != nullptr && field.type == nullptr && is_attrs)
      field.type = describer_.types().read(site, *type);
  }

  Describer& describer_;
  Resolver& resolver_;
  const Value& type_;
  const Model& model_;
};

}  // namespace

bool Field::operator==(const Field& other) const {
  const auto key = [](const Field& field) {
    return std::tie(field.name, field.parameter, field.default_value, field.is_keyword_only, field.is_stored,
                    field.is_read_only, field.is_required);
  };
  return key(*this) == key(other) && is_equal(type, other.type);
}

std::vector<std::pair<std::string, const Expr*>> entries_of(Resolver& resolver, const Value& type,
                                                            const Expr& call) {
  std::vector<std::pair<std::string, const Expr*>> entries;
  const Expr* list = argument_at(arguments_of(call), 1, "field_names");
  if (list != nullptr && is_reference(*list)) list = resolver.evaluate(type.site(), *list).assigned();
  if (list == nullptr) return entries;
  if (list->is(ExprKind::kString)) {
    const std::string text = replaced(replaced(syntax::string_value(*list), ",", " "), "\n", " ");
    for (const std::string_view word : split(text, ' ')) {
      if (!word.empty()) entries.emplace_back(word, nullptr);
    }
  }
  for (const Expr& item : list->is(ExprKind::kCall) ? List<Expr>() : list->items) {
    const bool is_pair = item.items.size() == 2;
    const Expr& name = is_pair ? item[0] : item;
    if (name.is(ExprKind::kString))
      entries.emplace_back(syntax::string_value(name), is_pair ? &item[1] : nullptr);
  }
  return entries;
}

std::vector<Field> fields_of(Describer& describer, const Value& type, const Model& model) {
  if (!model) return {};
  FieldReader reader(describer, type, model);
  const Expr* call = making_call(type);
  return call != nullptr ? reader.from_call(*call) : reader.from_body();
}

}  // namespace gitapi::python::names
