#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Annotations, resolved so that no spelling is left in them.
namespace gitapi::python {

struct Type;

// Null where there is no annotation.
using SharedType = std::shared_ptr<const Type>;

struct Type {
  enum class Kind {
    kAny,
    kNever,
    kNone,
    // `name` is where the class is defined, as in a lineage: "shop._cart.Cart", "list", "pathlib.Path".
    kClass,
    kUnion,
    // One value. `name` is spelt as a default is: "'a'", "1", "True". An enum's member is "RED", with the
    // enum as its argument.
    kLiteral,
    kVariable,  // `name` is the type parameter's, or "Self"
    kList,      // the parameters in Callable[[int, str], None]
    kEllipsis,  // in tuple[int, ...] and Callable[..., None]
    // What cannot be resolved, and an alias inside itself. `name` is the last part of what was written.
    kOpaque,
    kNew,  // a NewType: `name` is where it is defined, and its argument is its base
  };
  Kind kind = Kind::kAny;
  std::string name;
  std::vector<SharedType> arguments;  // never null

  bool operator==(const Type& other) const;
};

bool is_equal(const SharedType& a, const SharedType& b);
bool is_equal(const std::vector<SharedType>& a, const std::vector<SharedType>& b);

SharedType make_type(Type::Kind kind, std::string name = {}, std::vector<SharedType> arguments = {});

// For any dotted name that an annotation leads to, with what follows it in brackets. It knows `typing` and
// `typing_extensions`: List is list, Optional[X] is a union, Literal[a, b] is the union of its arguments,
// NoReturn is Never, and Annotated, Final, ClassVar, Required and their like give their first argument.
SharedType named_type(std::string name, std::vector<SharedType> arguments = {});

// Flat, and without repeats. A union of one is that one.
SharedType union_of(const std::vector<SharedType>& members);

// As a person would write it: "list[Cart] | None".
std::string to_text(const Type& type);

using TypeValues = std::vector<std::pair<std::string_view, SharedType>>;

// With those values in the places of the variables that they name.
SharedType substituted(const SharedType& type, const TypeValues& values);

// Null past a limit. Aliases and generic bases can double a type's size at each step.
SharedType unless_too_large(const SharedType& type);

struct TypeParameter {
  enum class Variance { kInvariant, kCovariant, kContravariant, kInferred };
  std::string name;
  Variance variance = Variance::kInvariant;
  bool has_default = false;
  bool is_variadic = false;  // a TypeVarTuple or a ParamSpec
  SharedType bound;          // or the union of its constraints

  bool operator==(const TypeParameter& other) const;
};

// What a generic class's parameters stand for in one use of it. One that the use leaves out is Any.
TypeValues values_for(const std::vector<TypeParameter>& parameters, const Type& use);

}  // namespace gitapi::python
