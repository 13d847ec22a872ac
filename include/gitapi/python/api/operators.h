#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace gitapi::python {

// Such as __init__.
bool is_special_name(std::string_view name);

// `_depth`. A name with two underscores is how older stubs spell a positional-only parameter.
bool is_private_parameter(std::string_view name);

bool is_constructor_name(std::string_view name);

// How many values Python passes to an operator method, besides the receiver. It passes them by position.
// Nothing where the name is no operator's.
std::optional<std::size_t> operand_count(std::string_view name);

}  // namespace gitapi::python
