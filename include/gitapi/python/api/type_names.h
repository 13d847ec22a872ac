#pragma once

#include <string>
#include <string_view>

// The names of classes, as Member::type and a lineage hold them.
namespace gitapi::python {

// "enum Mode": the type of an enum's member is known without its module.
std::string enum_type(std::string_view name);

bool is_enum(std::string_view type);

// Without its module, or the word "enum".
std::string_view short_type_name(std::string_view type);

std::string_view package_of(std::string_view name);

// Whether two classes lie in one library, though it may have changed its package's name or left its parent.
// Classes of one name in unrelated packages are only namesakes.
bool in_same_library(std::string_view a, std::string_view b);

}  // namespace gitapi::python
