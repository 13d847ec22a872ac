#pragma once

#include <string>
#include <string_view>

#include "formats/typed/declaration.h"
#include "gitapi/model/signature.h"

// Declarations as Kotlin writes them.
namespace gitapi::formats::typed::kotlin {

// Of a primitive, as in "int", or of a class by its key. A boxed primitive is nullable.
std::string kotlin_name(std::string_view key);
// Of an array of that, with one or more dimensions.
std::string kotlin_array(std::string_view element_key, std::string element, std::size_t dimensions);
bool is_primitive(std::string_view key);

std::string without_packages(std::string_view type);
std::string kotlin_declaration(const Member& member);
const Spelling& kotlin_spelling();

}  // namespace gitapi::formats::typed::kotlin
