#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gitapi/python/api/type.h"
#include "python/names/resolve/resolver.h"

namespace gitapi::python::names {

// Turns annotations into Types, and notes the type variables in them.
class TypeReader {
 public:
  explicit TypeReader(Resolver& resolver) : resolver_(resolver) {}

  // Those in brackets after the name of a function, a class or an alias.
  void declare(List<syntax::Parameter> parameters, const Site& site);
  // Null for an absent expression.
  SharedType read(const Site& site, const Expr& annotation);
  // Those that were declared, and then the others in the order of their first use.
  std::vector<TypeParameter> variables();

 private:
  struct Variable {
    std::string_view name;
    Site site;
    const syntax::Parameter* declared = nullptr;
    const Expr* call = nullptr;  // of TypeVar
  };

  // What an alias stands for, in terms of its own variables.
  struct Expansion {
    SharedType type;  // null where it is no alias
    std::vector<std::string> variables;
    bool operator==(const Expansion& other) const {
      return is_equal(type, other.type) && variables == other.variables;
    }
  };

  static Expansion expand(Resolver& resolver, const Value& alias);
  static Expansion read_expansion(Slot& alias);
  SharedType named(const Site& site, const Expr& expr);
  SharedType alias(const Value& value, const std::vector<SharedType>& arguments);
  SharedType literal(const Site& site, const Expr& expr);
  bool is_declared(const Site& site, std::string_view name) const;
  std::vector<SharedType> read_all(const Site& site, List<Expr> annotations);

  Resolver& resolver_;
  std::vector<Variable> variables_;
  // Aliases may go in a circle, and remembered answers may not, so those inside another are expanded anew.
  bool is_in_alias_ = false;
};

// Whether it is a call of TypeVar, ParamSpec or TypeVarTuple.
bool makes_type_variable(const Expr& expr);

// Whether the annotation has this word outside any type's brackets, as "ClassVar" in `ClassVar[int]` and
// "Required" in `Annotated[Required[int], ...]`.
bool has_qualifier(Resolver& resolver, const Site& site, const Expr& annotation, std::string_view word);

struct Generics {
  std::vector<TypeParameter> parameters;
  std::vector<SharedType> bases;  // those with arguments
  bool operator==(const Generics& other) const {
    return parameters == other.parameters && is_equal(bases, other.bases);
  }
};

const Generics& generics_of(Slot& type);

}  // namespace gitapi::python::names
