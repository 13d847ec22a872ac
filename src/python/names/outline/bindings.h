#pragma once

#include "python/names/outline/scope.h"

namespace gitapi::python::names {

// Fills in the bindings of a piece from its statements, and its digest.
void collect_bindings(Piece& piece);

}  // namespace gitapi::python::names
