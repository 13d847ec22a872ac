#pragma once

#include <string>
#include <unordered_set>

#include "gate/release/past.h"

namespace gitapi::gate {

struct Unreleased {
  std::string release;  // the tag that the findings were held against; empty where there is none to go by
  std::string doubt;    // why some finding that may be unreleased is not proven to be
  std::unordered_set<std::string> fingerprints;
};

// The failing findings that provably break nothing that was released and still whole.
Unreleased find_unreleased(Past& past, const Review& review);

}  // namespace gitapi::gate
