#pragma once

#include "gitapi/python/api/python_api.h"
#include "gitapi/record/record.h"
#include "record/join/live.h"

namespace gitapi::record {

// One for each module and each public name of a class, and one for each other class that users can reach.
Files joined_goldens(const Live& live, python::PythonApi& source);

}  // namespace gitapi::record
