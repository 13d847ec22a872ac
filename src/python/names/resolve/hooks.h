#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "python/names/resolve/program.h"

namespace gitapi::python::names {

// What a `__getattr__` answers for.
struct Hook {
  struct Served {
    // The value is these attributes of that module. The module is empty where the value is not known.
    std::string module;
    std::vector<std::string> attributes;
    std::string deprecated;
    bool operator==(const Served&) const = default;
  };
  std::map<std::string, Served, std::less<>> served;
  std::vector<std::string> patterns;  // globs for the names that it computes from a fixed start or end
  std::vector<Module*> forwarded;     // it passes any other name on to these
  bool is_open = false;               // it computes names, so any may exist

  const Served* find(std::string_view name) const {
    const auto found = served.find(name);
    return found != served.end() ? &found->second : nullptr;
  }
  bool operator==(const Hook&) const = default;
};

// Of a top level or a class. It is empty where that has no `__getattr__` of its own.
const Hook& hook_of(Slot& scope);

}  // namespace gitapi::python::names
