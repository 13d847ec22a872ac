#pragma once

#include "impact/fix/fix.h"
#include "impact/fix/plan.h"

namespace gitapi::impact {

// Renames a call's keywords, and names its last positional arguments.
void fix_arguments(Plan& plan, const Expr& call, const Fix& fix);

}  // namespace gitapi::impact
