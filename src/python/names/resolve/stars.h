#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "python/names/resolve/program.h"

// What `from module import *` brings.
namespace gitapi::python::names {

struct StarSource {
  std::size_t index = 0;  // among the file's stars
  Module* module = nullptr;
  bool operator==(const StarSource&) const = default;
};

struct Stars {
  std::map<std::string, std::vector<StarSource>, std::less<>> names;  // the last star first
  bool is_open = false;                                               // one of them may bring any name
  bool has_typing = false;                                            // one is from `typing`
  bool operator==(const Stars&) const = default;
};

const Stars& stars_of(Slot& top);
const std::vector<StarSource>& stars_that_bring(Slot& name);

// Whether the module may have names that nothing lists.
bool is_open(Slot& top);

}  // namespace gitapi::python::names
