#pragma once

#include <string>
#include <string_view>

#include "formats/typed/declaration.h"

// JVM names and descriptors as Kotlin writes them.
namespace gitapi::formats::jvm {

// "a/B$C" gives "a.B$C".
std::string key_of_class(std::string_view name);
typed::TypeName type_of(std::string_view descriptor);
void append_type_key(std::string& key, std::string_view descriptor);

}  // namespace gitapi::formats::jvm
