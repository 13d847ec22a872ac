#pragma once

#include <string>
#include <string_view>

#include "gitapi/python/api/namespace.h"

// What Python's own classes are and hold. A lineage may stop at the first of them, so the rest can only be
// known.
namespace gitapi::python {

// One spelling for all versions of Python: IOError gives OSError, and collections.Mapping gives
// collections.abc.Mapping. Any other name stays as it is.
std::string builtin_name(std::string_view type);

bool is_builtin(std::string_view type);

// Whether the class's instances are certainly instances of that built-in class, listed or not.
bool is_builtin_instance(const Namespace& space, std::string_view type);

// A special method that every object has, such as __repr__, and that users cannot tell from a class's own by
// whether it works.
bool is_spare_override(const Member& method);

// The built-in base that gives the class a member which is used like this one. Empty where there is none.
std::string_view builtin_supplier(const Namespace& space, const Member& member);

}  // namespace gitapi::python
