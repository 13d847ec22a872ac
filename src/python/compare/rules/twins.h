#pragma once

#include <span>
#include <string>
#include <string_view>

#include "gitapi/model/change.h"

// A library often has a class twice: for `await` and without, or as a model and as the dict that users write.
namespace gitapi::python::compare {

// The last part of a dotted name, as it is for the class and for its twin: "AsyncCart" and "CartParam" give
// "Cart".
std::string twin_name(std::string_view name);

// Joins the groups of the risky changes that such twins have in common.
void group_twins(std::span<Change> changes);

}  // namespace gitapi::python::compare
