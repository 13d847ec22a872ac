#pragma once

#include <vector>

#include "gitapi/model/review.h"

namespace gitapi::fold {

// Gives each Python function that wraps a changed op that op's name, so that reports tell them together.
void relate_to_ops(std::vector<Finding>& findings);

}  // namespace gitapi::fold
