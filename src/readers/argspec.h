#pragma once

#include <optional>
#include <string_view>

#include "gitapi/model/golden.h"

namespace gitapi::readers {

// Reads "args=['a', 'b'], varargs=None, keywords=kwargs, defaults=['None'], ".
std::optional<Signature> parse_argspec(std::string_view text);

}  // namespace gitapi::readers
