#pragma once

#include <span>
#include <vector>

#include "gitapi/model/review.h"

namespace gitapi::formats::ops {

// Kinship::relate for ops. Each Python function that wraps a changed op joins that op's story, and what
// happens to a wrapper and to its op has one cause.
std::vector<Consequence> relate_to_ops(std::span<Finding> findings, std::span<const Kinship> kinship);

}  // namespace gitapi::formats::ops
