#pragma once

#include "python/names/resolve/lineage.h"

namespace gitapi::python::names {

// Whether the class's __setattr__ raises, whatever is assigned.
bool forbids_setting(const Lineage& lineage);

}  // namespace gitapi::python::names
