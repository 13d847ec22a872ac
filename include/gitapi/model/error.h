#pragma once

#include <stdexcept>

namespace gitapi {

// Ends the run with exit code 2. The text is one line: the cause, then the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gitapi
