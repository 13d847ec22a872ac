#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "gitapi/python/api/namespace.h"

namespace gitapi::record {

// What the interpreter saw. A member's `see` is the path of a record here: a module's name, or "class.N".
// Of one that is `final`, the interpreter is certain whether it is public.
struct Live {
  std::map<std::string, python::Namespace, std::less<>> modules;
  std::map<std::string, python::Namespace, std::less<>> classes;
  std::set<std::string, std::less<>> hooked;  // the modules that make names on demand
  // The folders or the file of each top package, in the order of their search.
  std::vector<std::pair<std::string, std::string>> places;
};

}  // namespace gitapi::record
