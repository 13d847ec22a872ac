#pragma once

#include <span>
#include <string>
#include <string_view>

#include "gitapi/policy/policy.h"

// Adds and removes [[accept]] entries, and keeps every other byte of the file. `policy` is what `parse` made
// of those bytes.
namespace gitapi::policy {

struct NewEntry {
  Entry entry;          // by fingerprint, with all its bounds
  std::string comment;  // tells a reader what the fingerprint stands for
};

std::string with_entries(std::string_view bytes, const Policy& policy, std::span<const NewEntry> entries);

// `entries` are in the order of the file.
std::string without_entries(std::string_view bytes, const Policy& policy, std::span<const Entry> entries);

}  // namespace gitapi::policy
