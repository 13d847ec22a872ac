#pragma once

#include <string_view>

#include "gitapi/model/levels.h"

namespace gitapi {

// One kind of finding. Rules, `explain`, the policy, SARIF and the docs all read this.
struct RuleInfo {
  std::string_view kind;
  Severity severity = Severity::kRisky;  // the usual one; a rule may find a case milder or worse
  // What happened, with the holes {symbol}, {from}, {param}, {before}, {after} and {signature}.
  std::string_view headline;
  std::string_view impact;       // whom it breaks, as a clause that follows the headline
  std::string_view explanation;  // whole sentences
  std::string_view example_before;
  std::string_view example_after;
};

}  // namespace gitapi
