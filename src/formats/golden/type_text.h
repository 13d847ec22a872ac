#pragma once

#include <string>
#include <string_view>

#include "formats/golden/golden.h"

// A type as a golden holds it: "dict[str, shop._cart.Cart | None]", with `~` before a type variable and `?`
// before what was not resolved.
namespace gitapi::formats::golden {

std::string write_type(const Type& type);

// Null where the text is no type.
SharedType read_type(std::string_view text);

}  // namespace gitapi::formats::golden
