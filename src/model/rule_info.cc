#include "gitapi/model/rule_info.h"

#include <array>

namespace gitapi {

std::string_view name_of(Subject subject) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"module", "class", "function", "method", "attribute", "field", "enum value", "symbol", "API file",
       "base", "parameter", "signature", "op", "endpoint", "op input", "op output", "op attr"});
  static_assert(kNames.size() == static_cast<std::size_t>(Subject::kSetting) + 1);
  return kNames[static_cast<std::size_t>(subject)];
}

std::string_view definitions_name() { return "ops"; }
std::string_view definitions_title() { return "Ops"; }

}  // namespace gitapi
