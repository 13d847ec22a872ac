#include "gitapi/python/api/operators.h"

#include <algorithm>
#include <array>

#include "gitapi/model/text.h"

namespace gitapi::python {
namespace {

// Each also has a reflected and an in-place form, as in __radd__ and __iadd__.
constexpr std::string_view kArithmetic =
    "add sub mul matmul div truediv floordiv mod divmod pow lshift rshift and or xor";

// By the number of operands.
constexpr auto kOtherOperators = std::to_array<std::string_view>(
    {"neg pos abs invert bool nonzero int float complex index ceil floor trunc len iter next reversed enter "
     "aiter anext aenter await",
     "eq ne lt le gt ge getitem delitem contains missing getattr delete", "setitem get set set_name",
     "exit aexit"});

bool is_among(std::string_view word, std::string_view words) {
  return std::ranges::count(split(words, ' '), word) > 0;
}

}  // namespace

bool is_special_name(std::string_view name) {
  return name.size() > 4 && name.starts_with("__") && name.ends_with("__");
}

bool is_private_parameter(std::string_view name) {
  return name.size() > 1 && name[0] == '_' && name[1] != '_';
}

bool is_constructor_name(std::string_view name) { return name == "__init__" || name == "__new__"; }

std::optional<std::size_t> operand_count(std::string_view name) {
  if (!is_special_name(name) || is_constructor_name(name)) return std::nullopt;
  const std::string_view word = name.substr(2, name.size() - 4);
  const bool has_prefix = word[0] == 'r' || word[0] == 'i';
  if (is_among(word, kArithmetic) || (has_prefix && is_among(word.substr(1), kArithmetic))) return 1;
  for (std::size_t count = 0; count < kOtherOperators.size(); ++count) {
    if (is_among(word, kOtherOperators[count])) return count;
  }
  return std::nullopt;
}

}  // namespace gitapi::python
