#pragma once

#include <string_view>

#include "gitapi/model/levels.h"

namespace gitapi::python {

// The generated wrapper of the op that its last part names.
bool is_raw_op(std::string_view symbol);

Stability stability_of_symbol(std::string_view symbol, std::string_view param);

}  // namespace gitapi::python
