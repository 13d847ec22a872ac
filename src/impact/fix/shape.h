#pragma once

#include <string>

#include "impact/fix/plan.h"

namespace gitapi::impact {

// All that a syntax tree means, without its positions, once the plan is carried out. A rewritten file is
// right where its shape under an empty plan is that of the old file under its own.
std::string shape_of(syntax::List<Stmt> body, const Plan& plan);

}  // namespace gitapi::impact
