#pragma once

#include <cstddef>
#include <string_view>

namespace gitapi::impact {

// What a generic type of the standard library hands out.
enum class Holding {
  kNothingKnown,
  kItems,   // of its first argument's type, by index, iteration or `with`
  kValues,  // of its second argument's type, by key
};

// `name` is the last part of the type's, in any of its spellings.
Holding holding_of(std::string_view name, std::size_t arguments, bool ends_in_ellipsis);

}  // namespace gitapi::impact
