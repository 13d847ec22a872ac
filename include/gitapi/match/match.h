#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/names.h"
#include "gitapi/model/pair.h"

namespace gitapi::match {

// What is known of a comparison from outside the surface being matched.
struct Hints {
  std::string_view commit_message;
  Renames in_between;  // by the commits between the two sides
  Renames renamed_ops;
};

// Every symbol that may differ on a surface of goldens.
std::vector<Pair> pair_symbols(const Surface& surface, const Hints& hints);

// Every op that may differ, once for each surface where it may. Adds the renames to `hints`.
std::vector<OpPair> pair_ops(const OpGroup& group, Hints& hints);

}  // namespace gitapi::match
