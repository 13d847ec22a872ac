#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>

#include "gitapi/python/api/type.h"

namespace gitapi::python::compare {

// How the values of an old type and a new one relate. What is not known fits either way.
struct Fit {
  bool old_fits_new = true;  // a parameter still takes all that it took
  bool new_fits_old = true;  // a result is still what callers expect

  bool is_same() const { return old_fits_new && new_fits_old; }
};

// What one comparison has worked out. An edit to a large alias meets every symbol that uses it.
struct FitMemo {
  struct Compared {
    SharedType before;
    SharedType after;
    Fit fit;
  };
  std::unordered_multimap<std::size_t, Compared> types;  // by a hash of the two
  std::unordered_map<std::string, bool> strangers;       // of two classes that are not related by inheritance
};

}  // namespace gitapi::python::compare
