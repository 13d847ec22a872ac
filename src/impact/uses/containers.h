#pragma once

#include "gitapi/python/api/type.h"

namespace gitapi::impact {

// What a generic type of the standard library hands out.
struct Holding {
  enum class Kind {
    kNothingKnown,
    kItems,    // by index, iteration or `with`
    kValues,   // by key
    kAwaited,  // which is taken for the value itself
    kResult,   // of a call
    kClass,    // it is the class of that type
  };
  Kind kind = Kind::kNothingKnown;
  const python::Type* held = nullptr;  // one of its arguments
};

Holding holding_of(const python::Type& type);

}  // namespace gitapi::impact
