#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "gitapi/model/review.h"

namespace gitapi::fold {

// Whether an implementation class has a golden of its own.
using HasGolden = std::function<bool(std::string_view)>;

// Groups the changes that have one cause. Every change becomes an occurrence, and the findings come
// most severe first, in an order that does not depend on the order of the changes.
std::vector<Finding> fold_changes(std::vector<Change> changes, const HasGolden& has_golden);

}  // namespace gitapi::fold
