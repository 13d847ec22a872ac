#pragma once

#include "gitapi/python/names/expressions.h"

namespace gitapi::python::names {

// When a condition holds. Each is next to its opposite.
enum class Holds {
  kAlways,
  kNever,
  kForCheckers,
  kAtRunTime,
  kOnNewPython,
  kOnOldPython,
  kUsually,  // on Linux and CPython
  kSeldom,
  kUnknown,
};

Holds when_holds(const Expr& condition);
Holds opposite(Holds holds);

// At run time, on Linux and the newest Python.
bool is_likely(Holds holds);

}  // namespace gitapi::python::names
