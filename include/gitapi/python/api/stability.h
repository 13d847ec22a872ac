#pragma once

#include <string_view>

#include "gitapi/model/levels.h"

namespace gitapi::formats::python {

Stability stability_of_symbol(std::string_view symbol, std::string_view param);

}  // namespace gitapi::formats::python
