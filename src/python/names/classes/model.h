#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gitapi/python/api/type.h"
#include "python/names/values/describer.h"

// Classes whose fields and constructor are made from what they declare.
namespace gitapi::python::names {

struct Model {
  enum class Sort { kNone, kDataclass, kAttrs, kPydantic, kNamedTuple, kTypedDict };
  Sort sort = Sort::kNone;
  bool has_init = true;
  bool has_eq = true;
  bool has_order = false;
  bool has_hash = false;  // though it is not frozen
  bool has_slots = false;
  bool is_frozen = false;
  bool is_keyword_only = false;
  bool counts_annotations = true;       // and not only the calls that specify a field
  bool optional_has_default = false;    // as in pydantic 1
  std::vector<std::string> specifiers;  // the last names of the functions that specify a field
  bool operator==(const Model&) const = default;

  explicit operator bool() const { return sort != Sort::kNone; }
};

struct Field {
  std::string name;
  std::string parameter;  // empty where the constructor does not take it
  std::optional<std::string> default_value;
  SharedType type;
  bool is_keyword_only = false;
  bool is_stored = true;
  bool is_read_only = false;
  bool is_required = false;  // of a TypedDict's key

  bool operator==(const Field& other) const;
};

// What makes this class a model: a decorator, a base or a metaclass.
Model model_of(Resolver& resolver, const Value& type);

// Those that the class itself declares, in order.
std::vector<Field> fields_of(Describer& describer, const Value& type, const Model& model);

// The call that makes the class or its base, as in `class Point(namedtuple(...))`. Null where there is none.
const Expr* making_call(const Value& type);

// The names, each with its value or type if it has one, in the second argument of such a call.
std::vector<std::pair<std::string, const Expr*>> entries_of(Resolver& resolver, const Value& type,
                                                            const Expr& call);

}  // namespace gitapi::python::names
