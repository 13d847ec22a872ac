#pragma once

#include <functional>
#include <set>
#include <string_view>

#include "formats/source/read/snapshot.h"

namespace gitapi::formats::source {

// All that may have a part in handing out one class. It may hold more than does.
struct Givers {
  std::set<const names::ModuleApi*> modules;
  std::set<std::string_view> classes;          // by their implementations
  std::set<std::string_view> private_classes;  // the class itself, and those through which it may come
};

// It goes backwards from the class, and so looks at the members of nothing.
Givers givers_of(std::string_view implementation, const Snapshot& snapshot,
                 const std::function<bool(std::string_view implementation)>& has_public_name);

}  // namespace gitapi::formats::source
