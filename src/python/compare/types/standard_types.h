#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "gitapi/python/api/type.h"

// What a type checker knows of the standard library's classes.
namespace gitapi::python::compare {

// Of a class's argument. Covariant where the class is not known.
TypeParameter::Variance standard_variance(std::string_view name, std::size_t argument);

// The nearest types that it is one of, with their arguments: Sequence[str] for str, and float for int.
std::vector<SharedType> standard_bases(const Type& type);

}  // namespace gitapi::python::compare
