#pragma once

#include <string_view>

namespace gitapi::python::names {

// Whether the standard library of any Python has a top-level module of that name.
bool is_standard_module(std::string_view top_name);

}  // namespace gitapi::python::names
