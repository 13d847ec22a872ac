#pragma once

#include <string>
#include <vector>

#include "gitapi/model/rule_info.h"
#include "gitapi/report/format.h"

// The catalogue of kinds, as `explain` prints it.
namespace gitapi::report {

using Rules = std::vector<const RuleInfo*>;

std::string list_kinds(const Rules& rules, const Options& options);
std::string explain_text(const Rules& rules, const Options& options);
std::string explain_markdown(const Rules& rules);
std::string explain_json(const Rules& rules);

}  // namespace gitapi::report
