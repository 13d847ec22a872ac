#pragma once

#include "gitapi/python/api/type.h"
#include "python/names/resolve/resolver.h"

// Guesses the class of a result or an attribute that has no annotation, where the code is plain enough. It
// reads bodies that no digest covers, so only a thorough Library uses it. Each gives null where it cannot
// tell.
namespace gitapi::python::names {

SharedType infer_result(const Value& function);

// Of a value that the method stores on its receiver.
SharedType infer_stored(const Value& method, const Expr& stored);

}  // namespace gitapi::python::names
