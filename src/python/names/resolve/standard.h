#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gitapi/python/api/member.h"
#include "gitapi/python/names/standard_modules.h"

// What is known of Python's standard library without reading it.
namespace gitapi::python::names {

// One of the classes that libraries often derive from.
struct StandardClass {
  std::string_view name;
  std::vector<const StandardClass*> ancestors;  // in the order of resolution, without `object`
  std::vector<SharedMember> members;            // its own, with __init__ where it decides how it is called
  bool is_abstract_base = false;                // its metaclass is ABCMeta
  bool is_unhashable = false;
  bool has_slots = false;  // its instances have no __dict__
};

// Null for any other class.
const StandardClass* standard_class(std::string_view name);

// One name for what has had several: "builtins.IOError" gives "OSError", and "typing_extensions.Self" gives
// "typing.Self".
std::string standard_name(const std::string& name);

// Of the builtins, only the classes matter.
bool is_builtin_class(std::string_view name);

}  // namespace gitapi::python::names
