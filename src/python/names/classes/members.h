#pragma once

#include <string_view>

#include "python/names/values/describer.h"

// One name in the body of a class.
namespace gitapi::python::names {

// It has no underscore, or is a special method whose loss would make an operation fail or differ.
bool is_public_member(std::string_view name);

// Makes a value the member of that name.
Described as_member(Draft draft, Slot& type, std::string_view name);

// What the statements of the class bind to this name.
const Described& member_at(Slot& name);

// A method that passes its arguments to `self` or `super()` may reach another method in a subclass.
SharedMember as_inherited_by(Slot& type, const SharedMember& member);

}  // namespace gitapi::python::names
