#pragma once

#include <string>
#include <utility>
#include <vector>

#include "python/names/resolve/resolver.h"

namespace gitapi::python::names {

// The members of an enum in order, each with its value spelt as a default is. An empty value is not known.
std::vector<std::pair<std::string, std::string>> enum_values(Resolver& resolver, const Value& type);

}  // namespace gitapi::python::names
