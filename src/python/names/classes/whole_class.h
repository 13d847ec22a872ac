#pragma once

#include <map>
#include <memory>
#include <string>

#include "gitapi/python/api/namespace.h"
#include "python/names/resolve/program.h"

namespace gitapi::python::names {

// It cannot be compared, so it counts as changed whenever it is made again.
struct MadeNamespace {
  std::shared_ptr<const Namespace> space;
};

// With all that it inherits. It is unlisted, and goes by its implementation.
const MadeNamespace& whole_class(Slot& type);

using NestedClasses = std::map<std::string, Slot*, std::less<>>;

// Those that a class statement defines inside it.
const NestedClasses& classes_inside(Slot& type);
// The same with the inherited ones.
const NestedClasses& nested_classes(Slot& type);

}  // namespace gitapi::python::names
