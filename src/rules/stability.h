#pragma once

#include <string_view>

#include "gitapi/model/levels.h"

namespace gitapi::rules {

Stability stability_of_symbol(std::string_view symbol, std::string_view param);
Stability stability_of_op(std::string_view op, std::string_view param, bool hidden_in_base);

}  // namespace gitapi::rules
