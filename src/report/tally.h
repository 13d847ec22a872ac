#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string_view>

#include "report/wording.h"

namespace gitapi::report {

inline constexpr std::array kSeverities = {Severity::kBreaking, Severity::kRisky, Severity::kCompatible,
                                           Severity::kDocs};

struct Tally {
  std::size_t total = 0;
  std::map<Severity, std::size_t, std::greater<>> by_severity;
};

inline std::map<std::string_view, Tally> tally_by_module(const Findings& findings) {
  std::map<std::string_view, Tally> tallies;
  for (const Finding* finding : findings) {
    Tally& tally = tallies[module_of(*finding)];
    ++tally.total;
    ++tally.by_severity[finding->severity];
  }
  return tallies;
}

}  // namespace gitapi::report
