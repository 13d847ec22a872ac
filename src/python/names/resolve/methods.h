#pragma once

#include <span>

#include "python/names/resolve/lineage.h"
#include "python/names/resolve/resolver.h"

namespace gitapi::python::names {

// The function that runs under this name, among those classes in their order. Absent where the source does
// not show it, as where a class that is not read comes first.
Value method_among(Resolver& resolver, std::span<const Ancestor> order, std::string_view name);

}  // namespace gitapi::python::names
