#pragma once

#include <string_view>
#include <vector>

#include "gitapi/model/rule_info.h"

namespace gitapi::rules {

// Every kind, by subject.
const std::vector<const RuleInfo*>& catalogue();

// Null where there is no such kind.
const RuleInfo* find_rule(std::string_view kind);

}  // namespace gitapi::rules
