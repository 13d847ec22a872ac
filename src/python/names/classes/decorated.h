#pragma once

#include <string>
#include <vector>

#include "python/names/resolve/resolver.h"

namespace gitapi::python::names {

// The members that the package's own decorators give a class, with or without the sign.
std::vector<std::string> names_set_by_decorators(Resolver& resolver, const Value& type);

}  // namespace gitapi::python::names
