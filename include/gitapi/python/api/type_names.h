#pragma once

#include <string>
#include <string_view>

#include "formats/python/golden.h"

// The names of types, as goldens print them.
namespace gitapi::formats::python {

// "<type 'exceptions.Exception'>" gives "Exception", and "<enum 'Mode'>" gives "enum Mode".
std::string type_name(std::string_view spelling);

bool is_enum(std::string_view type);

// Without its module, or the word "enum".
std::string_view short_type_name(std::string_view type);

std::string_view package_of(std::string_view name);

// What a member is, given the name of its type. The type of a class is its metaclass.
Member::Kind kind_of_type(std::string_view type);

// Read through an instance, whatever implements it.
bool is_property(std::string_view type);
bool is_abstract_property(std::string_view type);

// What Union[...], Optional[...] and the like are, which each version of Python prints in its own way.
bool is_type_alias(std::string_view type);

// Whether two classes lie in one library, though it may have changed its package's name or left its parent.
// Classes of one name in unrelated packages are only namesakes.
bool in_same_library(std::string_view a, std::string_view b);

}  // namespace gitapi::formats::python
