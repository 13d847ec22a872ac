#pragma once

#include <string_view>

#include "gitapi/model/api_file.h"

namespace gitapi::formats::metalava {

// A typed::Listing with the keys of a JVM dump, or null where the text does not open like a signature file.
SharedFile read_signatures(std::string_view bytes);

}  // namespace gitapi::formats::metalava
