#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/flags/flags.h"
#include "gitapi/policy/policy.h"
#include "gitapi/record/packages.h"
#include "gitapi/record/record.h"

namespace gitapi::cli {

// What `record` and `init` share.
struct RecordFlags {
  std::string output;
  std::string python;
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  std::vector<std::string> may_print;
  std::string setup;
  std::optional<std::size_t> timeout;

  void declare(Flags& flags);

  // The flags on top of the policy, whose folders start at `top`.
  record::Request request(std::vector<std::string> packages, const policy::Recording& policy,
                          const std::string& top) const;
  PythonScope scope(const policy::Recording& policy) const;
  std::vector<std::string> modules_that_print(const policy::Recording& policy) const;
  // As a path from the current folder.
  std::string folder(const policy::Recording& policy, const std::string& top) const;
};

record::Checkout checkout_at(const std::string& top);

// Gives the goldens. Otherwise it says what each module did wrong, and throws Error.
record::Files recorded_goldens(const record::Request& request);

}  // namespace gitapi::cli
