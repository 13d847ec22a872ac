#pragma once

#include <string>
#include <string_view>

#include "formats/golden/golden.h"

// The names of types, as goldens print them.
namespace gitapi::formats::golden {

// "<type 'exceptions.Exception'>" gives "Exception", and "<enum 'Mode'>" gives "enum Mode".
std::string type_name(std::string_view spelling);

// Gives a member its kind, form and type. The type of a class is its metaclass.
void read_mtype(std::string_view mtype, Member& member);

bool is_abstract_property(const Member& member);

}  // namespace gitapi::formats::golden
