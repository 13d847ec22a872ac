#pragma once

#include <string>

#include "report/groups.h"
#include "report/signature.h"

// How a group's members are told under its leader.
namespace gitapi::report {

// The members less those that a headline has told already, as that of a move tells the new name.
Findings untold(const Finding& leader, Findings members);

// "a, b (3) and 5 more", with about `most` names. The numbers count changes, so they add up to the group's.
std::string members_list(const Finding& leader, const Findings& members, std::size_t most, Markup write);

}  // namespace gitapi::report
