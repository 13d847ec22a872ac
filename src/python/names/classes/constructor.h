#pragma once

#include "python/names/resolve/program.h"
#include "python/names/values/draft.h"

namespace gitapi::python::names {

// How the class is called, as a method named __init__, whatever decides that.
const Described& constructor_of(Slot& type);

}  // namespace gitapi::python::names
