#pragma once

#include <string>
#include <vector>

#include "gitapi/model/review.h"

// What a check says of how it came to its verdict. The results still need escaping.
namespace gitapi::report {

// The two sides of a check, as in "4a368dbc3b2 with a0e76ce73c5".
std::string compared_sides(const Review& review);

// Sentences on why findings pass or fail, such as what the baseline let through or why it could not be used.
std::vector<std::string> verdict_notes(const Review& review, const Verdict& verdict);

}  // namespace gitapi::report
