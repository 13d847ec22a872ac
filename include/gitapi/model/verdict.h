#pragma once

#include <string>
#include <vector>

namespace gitapi {

// The policy's answer. Accepted findings carry their reason themselves.
struct Verdict {
  bool passed = true;
  std::vector<std::string> failing;  // fingerprints
};

}  // namespace gitapi
