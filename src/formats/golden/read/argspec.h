#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gitapi/model/signature.h"

namespace gitapi::formats::golden {

struct Argspec {
  Signature signature;
  std::string unknown_keys;  // with their values, as written
};

// Reads "args=['a', 'b'], varargs=None, keywords=kwargs, defaults=['None'], ", and the keys that
// inspect.getfullargspec() adds. Nothing where the parameters cannot be told.
std::optional<Argspec> parse_argspec(std::string_view text);

}  // namespace gitapi::formats::golden
