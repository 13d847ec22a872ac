#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/typed/lines/listing.h"

namespace gitapi::formats::klib {

using TargetSet = std::uint64_t;  // a bit for each of a dump's targets

// What lies in no type is filed under its package, whose key ends in "./".
struct Dump : typed::Listing {
  using Listing::Listing;

  std::vector<std::string> targets;
  std::vector<TargetSet> targets_by_line;  // by its number
  std::vector<TargetSet> target_sets;      // those that some line has
};

// A Dump, or null where the text does not open like one.
SharedFile read_dump(std::string_view bytes);

// "a.b", "Outer.Inner" gives "a.b.Outer$Inner", as on the JVM.
std::string key_of_class(std::string_view package, std::string_view path);

}  // namespace gitapi::formats::klib
