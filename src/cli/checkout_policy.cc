#include "cli/engine_flags.h"

namespace gitapi::cli {

policy::Policy checkout_policy(const git::Repository* /*repository*/, const std::string& /*config*/) {
  return {};
}

}  // namespace gitapi::cli
