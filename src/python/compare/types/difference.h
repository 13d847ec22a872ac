#pragma once

#include <string>
#include <vector>

#include "gitapi/python/api/type.h"

namespace gitapi::python::compare {

// The members of a union, or the type itself, that `other` lacks.
std::vector<SharedType> own_members(const SharedType& type, const SharedType& other);

// The innermost place where two types part, as a union there.
struct TypeDifference {
  std::vector<SharedType> lost;
  std::vector<SharedType> gained;
  std::vector<SharedType> shared;
  bool is_only = true;  // they differ nowhere else
};

TypeDifference difference_of(const SharedType& before, const SharedType& after);

// Equal for the edits that have one cause. `name` is the parameter's or the member's.
std::string group_of_edit(const TypeDifference& difference, std::string_view name);

// For a parameter, and the key of the same name in a TypedDict, that can no longer be left empty.
std::string group_of_demand(std::string_view name);

}  // namespace gitapi::python::compare
