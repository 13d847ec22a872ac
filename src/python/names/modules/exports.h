#pragma once

#include "python/names/resolve/program.h"
#include "python/names/values/draft.h"

namespace gitapi::python::names {

// One name of a module, as its users see it.
struct ModuleEntry {
  Described described;
  Slot* exported = nullptr;  // a class that is public under this name, or a module that has no public one
  bool is_missing = false;   // __all__ lists it, and nothing binds it
  bool operator==(const ModuleEntry&) const = default;
};

// `name` lies in the module's main file.
const ModuleEntry& entry_at(Slot& name);

}  // namespace gitapi::python::names
