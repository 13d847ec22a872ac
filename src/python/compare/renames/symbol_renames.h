#pragma once

#include <vector>

#include "python/compare/pair/pair.h"

namespace gitapi::python::compare {

// Pairs the members that left one class or message with those that joined it.
std::vector<Pair> link_members(std::vector<Symbol> gone, std::vector<Symbol> came, const ApiSurface& surface,
                               const Hints& hints);

// Pairs the names that left a surface's modules with those that joined them, and finds the aliases
// and replacements of the rest.
std::vector<Pair> link_module_contents(std::vector<Symbol> gone, std::vector<Symbol> came,
                                       const ApiSurface& surface, const Hints& hints);

}  // namespace gitapi::python::compare
