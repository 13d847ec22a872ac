#pragma once

#include <string_view>

#include "gitapi/model/api_file.h"

namespace gitapi::formats::jvm {

inline constexpr std::string_view kDefaultImpls = "$DefaultImpls";

// A typed::Listing, a damaged file where only the start is wrong, or else null. An interface's
// `$DefaultImpls` is filed under the interface.
SharedFile read_dump(std::string_view bytes);

}  // namespace gitapi::formats::jvm
