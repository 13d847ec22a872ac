#pragma once

#include <string_view>

#include "gitapi/model/levels.h"

namespace gitapi::python {

class PythonApi;

// The generated wrapper of the op that its last part names.
bool is_raw_op(std::string_view symbol);

// By its name alone.
Stability stability_of_symbol(std::string_view symbol, std::string_view param);

// The same, but the underscore of a module that was declared public does not count.
Stability stability_in(PythonApi& api, std::string_view symbol, std::string_view param);

}  // namespace gitapi::python
