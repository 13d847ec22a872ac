#pragma once

#include <string_view>

#include "python/names/resolve/program.h"

namespace gitapi::python::names {

// Whether importing the package has imported this submodule by the time that it ends.
bool loads_submodule(Module& package, std::string_view name);

// Whether the module's own code reads this name, in a function or outside.
bool uses_name(Module& module, std::string_view name);

}  // namespace gitapi::python::names
