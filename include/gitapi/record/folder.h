#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gitapi/record/record.h"

// Brings a folder of goldens up to date. Every failure throws Error.
namespace gitapi::record {

struct Update {
  std::string folder;
  Files before;  // what the folder holds, of the files that change
  Files after;   // a file that is only in `before` is deleted
  Files unchanged;
  std::vector<std::string> in_the_way;  // files that `record` did not write, under names that it needs

  bool is_empty() const { return before.empty() && after.empty(); }
};

// Only reads. An earlier golden is stale where it lies within one of `packages`, or anywhere if that is
// empty.
Update plan_update(const std::string& folder, Files goldens, const std::vector<std::string>& packages);

// The module or class that a golden is of. Empty where `record` did not write it.
std::string recorded_symbol(std::string_view golden);

// Where it fails, the folder is as it was.
void apply(const Update& update);

}  // namespace gitapi::record
