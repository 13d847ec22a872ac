#pragma once

#include "gitapi/model/review.h"

namespace gitapi::report {

// The review with its symbols and surfaces called as the policy wants people to read them.
Review with_shown_names(Review review);
// Whether that would change any.
bool has_shown_names(const Review& review);

}  // namespace gitapi::report
