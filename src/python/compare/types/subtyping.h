#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gitapi/python/api/type.h"
#include "python/compare/pair/pair.h"
#include "python/compare/rules/rules.h"

namespace gitapi::python::compare {

// The members of a union, or the type itself.
std::vector<SharedType> alternatives_of(const SharedType& type);

// What the public members of a class do with a type variable, apart from its constructor.
struct VariableUse {
  bool is_taken = false;
  bool is_given = false;
  bool is_shown() const { return is_taken || is_given; }
};

VariableUse use_of(const std::string& variable, const Namespace& type);

// As declared, or else as the class uses it.
TypeParameter::Variance variance_in(const Namespace& type, const TypeParameter& parameter);

// Compares the annotations of one symbol as a type checker would.
class Subtyping {
 public:
  // The two symbols, and their classes, bind the type variables.
  Subtyping(Context& context, const Symbol& before, const Symbol& after)
      : classes_(context.classes), memo_(context.fits), symbols_{&before, &after} {}

  Fit compare(const SharedType& before, const SharedType& after);
  // For what users write as a literal, whose lists and dicts have no type of their own.
  Fit compare_literals(const SharedType& before, const SharedType& after);
  // A member that is inherited from a generic base has the arguments that its class gives to that base.
  SharedType as_inherited(const SharedType& type, Side side);

 private:
  // Where the type stands: in a literal that users write, or in an invariant argument.
  enum class Place { kPlain, kLiteral, kInvariant };

  // A type, and the side on which its names mean something.
  struct Sided {
    const Type& type;
    Side side;
    Sided part(const SharedType& inner) const { return {*inner, side}; }
    Sided argument(std::size_t at) const;
  };

  Fit compare_both_ways(const SharedType& before, const SharedType& after);
  bool fits(const Sided& from, const Sided& to);
  bool fits_in(Place place, const Sided& from, const Sided& to);
  bool fits_by_kind(const Sided& from, const Sided& to);
  bool union_fits(const Sided& from, const Sided& to);
  bool fits_union(const Sided& from, const Sided& to);
  bool class_fits(const Sided& from, const Sided& to);
  bool arguments_fit(const Sided& from, const Sided& to);
  bool tuple_fits(const Sided& from, const Sided& to);
  bool callable_fits(const Sided& from, const Sided& to);
  bool can_be_called_as(const Sided& from, const Sided& to);
  bool structure_fits(const Sided& from, const Sided& to);
  bool keys_fit(const Namespace& from, Side from_side, const Namespace& to, Side to_side);
  bool is_same_class(const Sided& a, const Sided& b);
  bool is_class_variable(const Type& type) const;
  SharedType bound_of(const Sided& variable) const;
  std::vector<SharedType> bases_of(const Sided& type);
  const Namespace* class_of(const Sided& type);

  PublicClasses& classes_;
  FitMemo& memo_;
  const Symbol* symbols_[2];
  std::set<std::pair<const Namespace*, const Namespace*>> assumed_;  // structures that are being compared
  Place place_ = Place::kPlain;
  int depth_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace gitapi::python::compare
